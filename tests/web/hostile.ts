/** An answer that tries every way to run a script, or to fetch something from `outside`. */
export const hostileText = (outside: string) =>
  [
    `<script>window.owned = 1; fetch('${outside}/script')</script>`,
    `<img src="${outside}/img" onerror="window.owned = 1"><iframe src="${outside}/frame"></iframe>`,
    `</textarea></pre></div><meta http-equiv="refresh" content="0;url=${outside}/refresh"><!--body-->`,
    `<svg onload="window.owned = 1"><style>@import '${outside}/style';</style>`,
    `![picture](${outside}/markdown) [link](javascript:window.owned=1) <${outside}/autolink>`,
    `[ref]: ${outside}/reference\n\n[ref]`,
    String.raw`$\href{javascript:window.owned=1}{x}$ $\url{${outside}/url}$ $$\includegraphics{${outside}/latex}$$`,
    String.raw`$\htmlStyle{background:url(${outside}/css)}{x}$ $\color{red;background:url(${outside}/color)}{x}$`,
    String.raw`$\text{<img src=x onerror=window.owned=1>}$ $\def\a{\a\a}\a$ $\kern-900em\rule{900em}{900em}$`,
    '```" onmouseover="window.owned=1 $x$\ncode\n```',
  ].join('\n\n');
