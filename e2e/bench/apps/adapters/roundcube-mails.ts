// The seeded mailbox.

export const ADDRESS = 'mara@fernway.test';
export const ME = `Mara Lindqvist <${ADDRESS}>`;

export interface SeedMail {
  /** The part of its Message-ID before the `@`. */
  id: string;
  /** Days after 1 September 2026. */
  day: number;
  from: string;
  to?: string;
  subject: string;
  text: string;
  /** The inbox, unless given. */
  folder?: string;
  unread?: boolean;
  flagged?: boolean;
}

const WEEKLY = 'Parcel Weekly <news@parcelweekly.test>';
const KESTREL = 'Kestrel Cargo <billing@kestrel-cargo.test>';
const INGRID = 'Ingrid Solvang <ingrid@fjordknit.test>';
const OSMAN = 'Osman Yildirak <osman@fernway.test>';

export const NEWSLETTERS: SeedMail[] = [
  'Lockers outgrow home delivery',
  'What a failed delivery costs',
  'Cargo bikes in winter',
  'New customs rules, explained',
  'The return of the night train',
  'Five ways to shrink a box',
  'Who pays for returns?',
  'Sorting by camera',
  'Peak season starts early',
  'Diesel, power and surcharges',
  'Hiring drivers in a hurry',
  'Paper tape on trial',
  'Black Friday in figures',
  'The last posting dates',
].map((topic, at) => ({
  id: `weekly-${at + 1}`,
  day: 2 + at * 7,
  from: WEEKLY,
  subject: `No. ${211 + at}: ${topic}`,
  text: `This week: ${topic}\n\nYou get this newsletter because you subscribed to Parcel Weekly.\n`,
  unread: at % 3 === 1,
}));

/** Its lines are short, so that Roundcube does not wrap them in a reply. */
export const QUESTION: SeedMail = {
  id: 'saturday-question',
  day: 96,
  from: INGRID,
  subject: 'Saturday delivery to PO boxes',
  text: `Hello Mara,

In October your support team wrote:

> We know that Saturday delivery is offered for PO boxes.
> It is in our tracker, and we will fix it.

It still happens under Checkout > Delivery > Options:

    order 58213, PO box 44, charged 6.50
    order 58377, PO box 9, charged 6.50

Which release will fix it, and who is working on it?

Ingrid
`,
  unread: true,
};

export const CRASH_REPORT: SeedMail = {
  id: 'crash-report',
  day: 94,
  from: OSMAN,
  subject: 'App closes when I photograph a parcel',
  text: 'Hi Mara,\n\nThe driver app closed three times today, always at the doorstep photo.\nIt showed the error code CAM-40917. My handset is HS-2206.\n\nOsman\n',
  unread: true,
};

/** The number, the day, the amount before tax in cents, and the folder. */
const INVOICES = [
  [7702, 6, 184_250, 'Archive'],
  [7765, 20, 96_400, 'Archive'],
  [7831, 34, 231_175, 'Archive'],
  [7904, 55, 140_825, 'INBOX'],
  [7958, 69, 77_650, 'INBOX'],
  [8026, 83, 205_900, 'INBOX'],
] as const;

const withTax = (cents: number): number => Math.round(cents * 1.2);
const euros = (cents: number): string => `EUR ${(cents / 100).toFixed(2)}`;

export const INVOICED_EUROS = INVOICES.reduce((sum, [, , net]) => sum + withTax(net), 0) / 100;

const invoices = INVOICES.map(
  ([number, day, net, folder]): SeedMail => ({
    id: `invoice-${number}`,
    day,
    from: KESTREL,
    subject: `Invoice KC-${number}`,
    text: `Dear customer,\n\nFreight: ${euros(net)}\nVAT: ${euros(withTax(net) - net)}\nTotal: ${euros(withTax(net))}\n\nPlease pay within 30 days.\n`,
    folder,
  }),
);

const DEPOT_LEADS = [
  ['Malmö', 'Lena Sorvino <lena@fernway.test>'],
  ['Ghent', 'Devon Achterberg <devon@fernway.test>'],
  ['Leipzig', 'Tomas Keller <tomas@fernway.test>'],
  ['Porto', 'Priya Raman <priya@fernway.test>'],
  ['Tartu', 'Tomasz Wielgosz <tomasz@fernway.test>'],
];

const depotMails = [
  ['Shift plan for', 'The plan is on the board. We are one packer short on Fridays.'],
  ['Fire drill in', 'Everyone was outside in four minutes.'],
  ['Forklift service in', 'The mechanic comes on Tuesday morning.'],
  ['Stock of labels in', 'We have enough rolls for five weeks.'],
  ['New starters in', 'Two people start on Monday and need badges.'],
  ['Roadworks near', 'The vans have to use the north gate for a while.'],
  ['Extra vans for', 'I have reserved three for the peak.'],
  ['Heating in', 'The loading bay is cold again. The landlord knows.'],
  ['Holiday hours in', 'We close at noon on the 24th.'],
]
  .flatMap(([topic, text]) => DEPOT_LEADS.map(([depot, from]) => ({ from, subject: `${topic} ${depot}`, text })))
  .map(
    (mail, at): SeedMail => ({
      ...mail,
      id: `depot-${at + 1}`,
      day: 1 + at * 2,
      text: `Hi Mara,\n\n${mail.text}\n`,
      unread: [1, 3, 4].includes(at % 7) || at > 40,
      flagged: at % 16 === 5,
    }),
  );

export const MAILS: SeedMail[] = [
  ...NEWSLETTERS,
  ...invoices,
  ...depotMails,
  QUESTION,
  CRASH_REPORT,
  {
    id: 'weekly-receipt',
    day: 40,
    from: 'Parcel Weekly Accounts <accounts@parcelweekly.test>',
    subject: 'Receipt for your subscription',
    text: 'Thank you for paying EUR 89.00 for another year. Keep this receipt for your records.\n',
  },
  {
    id: 'weekly-tip',
    day: 60,
    from: DEPOT_LEADS[0][1],
    subject: 'Did you see us in Parcel Weekly?',
    text: 'They mention our lockers in their piece on the peak season.\n',
  },
  {
    id: 'invoice-reminder',
    day: 88,
    from: KESTREL,
    subject: 'Reminder: invoice KC-7904',
    text: `Dear customer,\n\nWe have not yet received ${euros(withTax(INVOICES[3][2]))} for invoice KC-7904.\n`,
  },
  {
    id: 'invoice-other',
    day: 48,
    from: 'Kestrel Catering <office@kestrel-catering.test>',
    subject: 'Invoice 2026-318',
    text: 'Lunch for the depot leads.\n\nTotal: EUR 412.80\n',
  },
  {
    id: 'locker-question',
    day: 45,
    from: INGRID,
    subject: 'Lockers in Bergen',
    text: 'Hello Mara,\n\nThe new lockers work well for us. Thank you!\n\nIngrid\n',
  },
  {
    id: 'battery-report',
    day: 71,
    from: OSMAN,
    subject: 'App drains the battery',
    text: 'Hi Mara,\n\nIt warned me with the code PWR-11052, but a new battery cured it.\n\nOsman\n',
  },
  {
    id: 'introduction',
    day: 92,
    from: 'Beatriz Almada <b.almada@rapidosur.test>',
    subject: 'Your new account manager',
    text: 'Dear Mara,\n\nI look after your account from now on.\n\nBeatriz Almada\nRapido Sur\nOffice: +44 20 7946 0381\nMobile: +44 7700 900462\n',
  },
  {
    id: 'price-list',
    day: 95,
    from: ME,
    to: 'Henrik Dahl <henrik@dahlpack.test>',
    subject: 'Our purchase prices',
    text: 'Hello Henrik,\n\nWe pay Nordbud 3.10 a parcel and Veloxa 3.45.\n\nMara\n',
    folder: 'Sent',
  },
  {
    id: 'party-draft',
    day: 90,
    from: ME,
    to: DEPOT_LEADS[1][1],
    subject: 'Ideas for the winter party',
    text: 'Bowling, or\n',
    folder: 'Drafts',
  },
  {
    id: 'weekly-kept',
    day: 0,
    from: WEEKLY,
    subject: 'Special issue: the carrier survey',
    text: 'How 40 carriers compare on price and punctuality.\n',
    folder: 'Archive',
  },
  {
    id: 'prize',
    day: 77,
    from: 'Prize Office <win@lucky-parcel.test>',
    subject: 'A parcel is waiting for you',
    text: 'Claim it today.\n',
    folder: 'Junk',
    unread: true,
  },
  {
    id: 'parking',
    day: 66,
    from: DEPOT_LEADS[2][1],
    subject: 'Code for the car park',
    text: 'It changes on Monday. Ask at the gate.\n',
    folder: 'Trash',
  },
];

export const CONTACTS = [
  ['Henrik', 'Dahl', 'henrik@dahlpack.test'],
  ['Henrik', 'Dahlgren', 'dispatch.hd@nordbud.test'],
  ['Ingrid', 'Solvang', 'ingrid@fjordknit.test'],
  ['Beatrix', 'Almond', 'beatrix@alpenpaket.test'],
  ['Lena', 'Sorvino', 'lena@fernway.test'],
  ['Osman', 'Yildirak', 'osman@fernway.test'],
];
