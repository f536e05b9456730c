/** The most of these times, in milliseconds, that fall within any stretch of `spanMs`. */
export function mostWithin(times: number[], spanMs: number) {
  const sorted = times.toSorted((a, b) => a - b);
  let [first, most] = [0, 0];
  for (const [last, time] of sorted.entries()) {
    while (time - sorted[first]! >= spanMs) first++;
    most = Math.max(most, last - first + 1);
  }
  return most;
}
