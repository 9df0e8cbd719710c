/** Remembers what `compute` finds until the running script ends, since the page cannot change before that. */
export function perTask<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.size === 0) queueMicrotask(() => known.clear());
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
