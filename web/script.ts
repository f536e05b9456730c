/** The pages' one script. They all work without it. */
export const SCRIPT = /* js */ `
// Live progress: fetch the page again, and swap the part that changes.
let shown = document.querySelector('[data-live]')?.outerHTML;
async function refresh() {
  const live = document.querySelector('[data-live="true"]');
  if (!live) return;
  const busy = document.hidden || live.querySelector(':focus-visible') || !getSelection().isCollapsed;
  const response = busy ? null : await fetch(location.href).catch(() => null);
  if (response?.status === 401) return location.reload();
  if (response?.ok) {
    const page = new DOMParser().parseFromString(await response.text().catch(() => ''), 'text/html');
    const fresh = page.querySelector('[data-live]');
    if (fresh && fresh.outerHTML !== shown) {
      const scrolled = [...live.querySelectorAll('.scroll')].map((box) => [box.scrollLeft, box.scrollTop]);
      shown = fresh.outerHTML;
      live.replaceWith(fresh);
      fresh.querySelectorAll('.scroll').forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
    }
  }
  setTimeout(refresh, 2000);
}
setTimeout(refresh, 2000);

// A search that has found nothing so far goes on by itself.
const onward = document.querySelector('a[data-onward]');
if (onward) location.replace(onward.href);

// Marks are sent only once the server answers, so that what was typed stays in the form while it is away.
const form = document.querySelector('form[data-marks]');
form?.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form?.querySelector('[data-focus]')?.focus({ preventScroll: true });
let reachable = false;
form?.addEventListener('submit', async (event) => {
  if (reachable) return;
  event.preventDefault();
  const up = await fetch('/mark/ready').then((response) => response.status < 500, () => false);
  form.querySelector('[data-away]').hidden = up;
  if (!up) return;
  reachable = true;
  form.requestSubmit(event.submitter);
  reachable = false;
});
`;
