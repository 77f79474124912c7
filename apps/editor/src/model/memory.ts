/** Works a thing out once for each object. The document's objects never change. */
export function once<Key extends object, T>(work: (key: Key) => T): (key: Key) => T {
  const known = new WeakMap<Key, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = work(key)));
    return value;
  };
}

/** Works a thing out again only when a version has changed. */
export function whileSame<T>(version: () => number, work: () => T): () => T {
  let last: { version: number; value: T } | undefined;
  return () => {
    if (last?.version !== version()) last = { version: version(), value: work() };
    return last.value;
  };
}
