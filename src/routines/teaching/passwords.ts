import type { ElementInfo } from '../../page/element-info';
import { placeholderOf, type Secret } from '../../policy/secrets';
import { matchSites } from '../../policy/sites';
import { hostOf } from '../../url';

/** Turns what was typed into password fields into secrets. */
export class Passwords {
  /** The user's secrets, with those that the demonstration needs. */
  readonly secrets: Secret[];
  /** Those that are new, or new to a site. */
  readonly added: { name: string; site: string }[] = [];

  constructor(known: readonly Secret[]) {
    this.secrets = [...known];
  }

  placeholderFor(value: string, field: ElementInfo): string {
    const site = hostOf(field.frameUrl);
    const equal = this.secrets.filter((secret) => secret.value === value);
    const usable = equal.find(({ sites }) => matchSites(sites)(site));
    if (usable) return placeholderOf(usable.name);
    const [other] = equal;
    // The field's label is the page's text, and a secret's name goes into every prompt.
    const name =
      other?.name ?? this.#freeName(`${site}-${field.attributes.type === 'password' ? 'password' : 'secret'}`);
    const secret = { name, value, sites: [...(other?.sites ?? []), site].filter(Boolean) };
    this.secrets.splice(other ? this.secrets.indexOf(other) : this.secrets.length, 1, secret);
    this.added.push({ name, site });
    return placeholderOf(name);
  }

  #freeName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.secrets.some((secret) => secret.name === name); count++) name = `${wanted}-${count}`;
    return name;
  }
}
