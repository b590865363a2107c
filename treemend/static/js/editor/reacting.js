/** Work that is repeated only when its inputs change. */

/**
 * Wraps `compute` so that it runs only when one of the values from `inputs` is new.
 * @template Result
 * @param {() => unknown[]} inputs
 * @param {() => Result} compute
 */
export function cached(inputs, compute) {
  /** @type {unknown[] | undefined} */
  let last;
  /** @type {Result} */
  let result;
  return () => {
    const now = inputs();
    if (last?.every((value, index) => value === now[index])) return result;
    last = now;
    return (result = compute());
  };
}
