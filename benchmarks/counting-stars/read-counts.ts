const KEY = /(?:小企鹅|little[_ ]?penguin)["'”’*\s]{0,8}[:=]\s{0,40}$/i;
const KEY_REACH = 70;

/** A list's numbers, without comments, and without the keys of any objects in it. */
function numbersIn(list: string): number[] {
  const bare = list.replace(/(\/\/|#)[^\n]*|\/\*[^*]{0,200}\*\/|["'][^"'\n,:]{0,40}["']\s{0,8}:/g, ' ');
  return (bare.match(/-?\d+(?:\.\d+)?/g) ?? []).map(Number);
}

/** The outermost bracketed lists of a text. The last may be cut off. */
function listsIn(text: string): { counts: number[]; keyed: boolean }[] {
  const spans: [start: number, end: number][] = [];
  let [depth, start] = [0, 0];
  for (const { 0: bracket, index } of text.matchAll(/[[\]]/g)) {
    if (bracket === '[' && depth++ === 0) start = index;
    else if (bracket === ']' && depth > 0 && --depth === 0) spans.push([start, index]);
  }
  if (depth > 0) spans.push([start, text.length]);
  return spans
    .map(([from, to]) => ({ from, counts: numbersIn(text.slice(from, to)) }))
    .filter(({ counts }) => counts.length > 0)
    .map(({ from, counts }) => ({
      counts,
      keyed: KEY.test(text.slice(Math.max(0, from - KEY_REACH), from)),
    }));
}

/**
 * The counts that a reply lists: in JSON that may be fenced, cut off or a little broken. Of several lists it takes
 * the last under the penguin's key, else the longest. Null when there is no list at all.
 */
export function readCounts(reply: string): number[] | null {
  const text = reply.normalize('NFKC');
  const lists = listsIn(text);
  const keyed = lists.findLast((list) => list.keyed);
  if (keyed) return keyed.counts;
  if (lists.length > 0)
    return lists.reduce((best, list) => (list.counts.length >= best.counts.length ? list : best)).counts;
  if (text.includes('[]')) return [];
  const bare = text.replace(/小企鹅|little[_ ]?penguin|json/gi, '');
  return /\d/.test(bare) && !/[^\d\s,、.:"'`{}()]/.test(bare) ? numbersIn(bare) : null;
}
