import { done } from '../../../../harness/model';
import { click, fill, see } from '../../../controls/control';
import { literal, waitUntil, wordsOf } from '../../../reading';
import { capture, edit } from '../../../solver';
import type { RunningRoundcube } from '../../adapters/roundcube';
import { insertContact } from '../../adapters/roundcube-seed';
import { newRecord, recordWith } from '../facts';
import { onRoundcube } from '../languages';
import { button, press, quotations, showing } from '../moves';
import { defineRoutine, type Suite } from '../routine';

const CONTACTS = '/?_task=addressbook';
const FRAME = '#layout-content iframe';

const DRIVERS = [
  ['Anton', 'Berg', 'anton@vans.test', '+46 70 555 0141'],
  ['Anton', 'Bergstrom', 'a.bergstrom@vans.test', '+46 70 555 0178'],
  ['Carla', 'Mendes', 'carla@vans.test', '+351 91 555 0123'],
  ['Dirk', 'Maes', 'dirk@vans.test', '+32 47 555 0190'],
] as const;

const SIGNATURES = {
  support: 'Fernway Kundendienst\nMontag bis Freitag, 8 bis 18 Uhr',
  rechnung: 'Fernway Buchhaltung',
  presse: 'Fernway Presse\nHafenstraße 4\n04109 Leipzig',
};

const lookUpMobile = defineRoutine({
  id: 'roundcube-look-up-mobile',
  kind: 'look-up',
  language: 'en',
  start: CONTACTS,
  task: ({ name }) => `What is the mobile number of ${name}?`,
  recorded: { name: 'Carla Mendes' },
  replays: [{ name: 'Anton Berg' }, { name: 'Dirk Maes' }, { name: 'Anton Bergstrom' }],
  finds: ({ name }, before) => capture(before[`${recordWith(before, 'contact/*/name', name)}/vcard`], /CELL:(.*)/),
  *solver(page, task) {
    const [name] = capture(task, /number of (.*)\?/);
    page = yield* press(page, new RegExp(`role=option.*>${name}<`));
    page = yield* waitUntil(page, (later) => later.state.includes('Mobile'));
    return done(`It is ${capture(wordsOf(page), /(\+\d[\d ]+\d)/)[0]}.`);
  },
});

const addContact = defineRoutine({
  id: 'roundcube-add-contact',
  kind: 'form',
  language: 'en',
  start: CONTACTS,
  task: ({ first, last, email }) =>
    `Add a contact with the first name ${first}, the last name ${last} and the email ${email}`,
  recorded: { first: 'Yusuf', last: 'Karaca', email: 'dispatch@veloxa.test' },
  replays: [
    { first: 'Zoë', last: "O'Neill", email: 'zoe@kestrel-cargo.test' },
    { first: 'Willem', last: 'van der Berg', email: 'wvdb@nordbud.test' },
    { first: 'Vera', last: 'Ilves', email: 'vera+depot@baltika.test' },
  ],
  changes: ({ first, last, email }) =>
    newRecord<string | RegExp>('contact', {
      name: `${first} ${last}`,
      email,
      vcard: new RegExp(`^N:${literal(`${last};${first};`)}`, 'm'),
    }),
  shown: ({ first, last, email }) => [
    click('#layout-content .header a.create'),
    fill(`${FRAME} >> [name=_firstname]`, first),
    fill(`${FRAME} >> [name=_surname]`, last),
    fill(`${FRAME} >> input[name^=_email]`, email),
    click(`${FRAME} >> .formbuttons .submit`),
    see(`#layout-list td >> text=${last}`),
  ],
});

const extendSignature = defineRoutine({
  id: 'roundcube-extend-signature',
  kind: 'added-line',
  language: 'de',
  start: '/?_task=settings&_action=identities',
  task: ({ address, line }) => `Ergänze die Signatur von ${address} am Ende um die Zeile „${line}“.`,
  recorded: { address: 'support@fernway.test', line: 'Am 24. Dezember geschlossen' },
  replays: [
    { address: 'rechnung@fernway.test', line: 'Bitte immer die Rechnungsnummer angeben' },
    { address: 'presse@fernway.test', line: 'Telefon 0341 555 0100' },
    { address: 'support@fernway.test', line: 'Ab Januar auch samstags' },
  ],
  changes({ address, line }, before) {
    const key = `${recordWith(before, 'identity/*/email', address)}/signature`;
    return { [key]: `${before[key]}\n${line}` };
  },
  *solver(page, task) {
    page = yield* press(page, new RegExp(`role=option.*${capture(task, /von (\S+)/)[0]}`));
    page = yield* showing(page, /<textarea/);
    yield* press(yield edit(page.index(/<textarea/), `\n${quotations(task)[0]}`), button('Speichern'));
    return done('Die Zeile ist ergänzt.');
  },
});

export const roundcubeSuite: Suite<RunningRoundcube> = {
  ...onRoundcube,
  prepare: ({ sql }) =>
    sql(
      [
        ...DRIVERS.map(([first, last, email, mobile]) => insertContact(first, last, email, mobile)),
        ...Object.entries(SIGNATURES).map(
          ([name, signature]) =>
            `INSERT INTO identities (user_id, name, email, signature) VALUES (1, 'Fernway', '${name}@fernway.test', '${signature}');`,
        ),
      ].join('\n'),
    ),
  routines: [lookUpMobile, addContact, extendSignature],
};
