import { createHash } from 'node:crypto';

/** Numbers from 0 to 1 that depend only on the seed. */
export function seeded(seed: string) {
  let count = 0;
  return () => createHash('sha1').update(`${seed}:${count++}`).digest().readUInt32BE() / 2 ** 32;
}

export function shuffled<Item>(items: Item[], random: () => number) {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
