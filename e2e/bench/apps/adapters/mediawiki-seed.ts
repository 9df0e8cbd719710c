// The members' wiki of the garden whose blog is in wordpress-seed.ts. mediawiki-seed.php stores it.

export interface Revision {
  title: string;
  author: string;
  time: string;
  summary: string;
  text: string;
}

/** Date, author, summary, and the words that were replaced with the words that replaced them. */
type Edit = [date: string, author: string, summary: string, from: string, to: string];

/** A page's first revision, and one more for each edit. */
export function history(title: string, date: string, author: string, text: string, ...edits: Edit[]): Revision[] {
  const revisions = [{ title, author, time: `${date}T09:00:00Z`, summary: '', text }];
  for (const [date, author, summary, from, to] of edits) {
    text = text.replace(from, to);
    revisions.push({ title, author, time: `${date}T18:30:00Z`, summary, text });
  }
  return revisions;
}

const MAIN_PAGE = `This is the members' wiki of '''Alder Street Garden'''.

* New here? Read the [[Volunteer handbook]].
* Money: [[Plot fees]]
* Jobs: [[Watering rota]], [[Tool shed]]
* Records: [[Harvest log]]`;

// A blank line comes before each heading, since MediaWiki puts one there when a section is saved.
const HANDBOOK = `This handbook is for everyone who helps at '''Alder Street Garden''', with or without a plot. If something in it is wrong, change it. For what a plot costs, see [[Plot fees]].

== Your first day ==
Come on a Saturday morning and ask for the day's host, who wears the yellow apron. The host will walk you round, show you the first aid box and find you a job that suits you. Wear boots and bring a drink. We have gloves in every size.

You do not need to know anything about gardening. About half of us had never grown a thing before we came.

== Opening hours ==
{| class="wikitable"
! Season !! Weekdays !! Weekends
|-
| March to October || 7:00 to 21:00 || 8:00 to 21:00
|-
| November to February || 8:00 to dusk || 9:00 to dusk
|}
The lease forbids work with engines before 9:00 and on Sundays.<ref>Lease with the council, clause 14.</ref> The neighbours on the east side work nights, so keep radios low.

== Keys and locking up ==
The gate has a code, which changes each November. The shed has a key, which lives in the key safe beside the door. The last person to leave does these things in order:
# Walk the main path and call out, since the orchard cannot be seen from the gate.
# Turn off both taps.
#* In a frost, also drain the hose.
# Lock the shed and return the key.
# Shut the gate and scramble the code.

== Tools ==
Anyone may use the hand tools. Brush the soil off before you hang them up, and put anything broken in the red crate so that it gets mended. The [[Tool shed]] page lists what we own.

The mower and the shredder are for trained volunteers only.<ref>Our insurer asks for a record of who was trained, and when.</ref> Training takes half an hour, and any host can arrange it.

== Borrowing ==
Members may take hand tools home.<ref name="loans">Agreed at the annual meeting in 2023.</ref> Write your name in the loans book, which hangs inside the shed door. Tools must be back within seven days. Books from the shelf may be kept for a month.

: ''Ladders and anything with an engine never leave the site.''<br />If you need one at home, the tool library in Mill Lane lends them for a small fee.

If you lose or break something, tell a host. Nobody has ever been asked to pay, but we need to know, because the next person will be looking for it. Seed trays and pots need not be signed out, though we like to see them again by June.

<!-- The committee reviews this section every spring. -->

== Water ==
Use the butts first and the taps only when the butts are empty, because mains water is our largest bill. Sprinklers are not allowed. From May to September the shared beds and the greenhouse are watered by whoever is on the [[Watering rota]].

Never drink from the butts, and keep their lids on, so that birds and hedgehogs cannot fall in.

== Compost and waste ==
Fill only the left bay. Cooked food, diseased plants and the roots of bindweed go in the green bins by the gate. We have no rubbish collection, so take packaging home with you.

Bonfires need the committee's consent and are never lit between March and September, when birds are nesting in the hedge.

== Children and dogs ==
Children are welcome with an adult, who must stay within sight of them. The pond is 60&nbsp;cm deep in the middle, and its fence will not stop a determined child.

Dogs stay on a lead and off the beds. Assistance dogs may go anywhere.

== Bees ==
Two hives stand behind the willow screen. Only the beekeepers go past the screen. If you see a swarm, keep your distance and ring the number on the shed door. Tell your host if you are allergic to stings, and say where you keep your medicine.

== Accidents ==
The first aid box is on the left inside the shed. Write every accident in the book that lies in it, however small. Accident reports must reach the secretary within seven days.<ref>A condition of our insurance.</ref>

In an emergency, give our address as '''the old coal yard, Alder Street''', and send someone to hold the gate open.

== Sharing the harvest ==
What grows on a plot belongs to its holder. What grows in the shared beds and the orchard is weighed, written in the [[Harvest log]] and laid on the table by the gate at noon on Saturdays. Those who worked that morning choose first. Whatever is left at two o'clock goes to the food bank.

== Expenses ==
Ask the treasurer before you spend more than £20. Hand in the receipt within a month, and you will be paid by bank transfer. We cannot pay for travel, except to collect something for the garden.

== Disagreements ==
Most are about shade, weeds or hoses, and most end with a talk over a cup of tea. If yours does not, ask any member of the committee to listen to both sides. Their decision can be appealed at the next members' meeting.

== Notes ==
<references />

[[Category:Guides]]`;

const ROTA = `From May to September, someone waters the shared beds and the greenhouse every day.

== Who waters when ==
{| class="wikitable"
! Day !! Volunteer
|-
| Monday || Hattie
|-
| Tuesday || Owen
|-
| Wednesday || Lucia
|-
| Thursday || Imran
|-
| Friday || Wen
|-
| Weekend || The host
|}

== How much ==
Give each shared bed four cans, and the greenhouse six. Water the soil and not the leaves.

== If you cannot come ==
Swap with someone, and tell the host.

[[Category:Guides]]`;

const fees = (intro: string, [full, half, bed, key, shed]: number[]): string => `${intro}

{| class="wikitable"
! Plot !! Size !! Fee for a year
|-
| Full plot || 50 m² || £${full}
|-
| Half plot || 25 m² || £${half}
|-
| Raised bed || 4 m² || £${bed}
|}

== Deposits ==
The deposit for a key is £${key}, and the one for a locker in the shed is £${shed}. Both are returned when you leave.

[[Category:Money]]`;

const CROPS = ['Chard', 'Leeks', 'Potatoes', 'Kale', 'Beetroot', 'Onions', 'Carrots'];
const WEIGHERS = ['Tomas Reyes', 'Priya Raman', 'Tomas Reed', 'Wen Zhao', 'Tomas Reyes', 'Nora Lindqvist'];
const LOG_END = '\n\n[[Category:Records]]';

/** One line every five days, by people who take turns in no simple order. */
const weighings = Array.from({ length: 140 }, (_, at): Edit => {
  const date = new Date(Date.UTC(2023, 2, 4 + at * 5)).toISOString().slice(0, 10);
  const crop = CROPS[at % CROPS.length];
  const author = WEIGHERS[((at * at * 7 + at * 3) % 37) % WEIGHERS.length];
  return [date, author, crop, LOG_END, `\n* ${date}: ${crop}, ${2 + ((at * 5) % 9)} kg${LOG_END}`];
});

export const GARDEN_PAGES: Revision[] = [
  history('Tool shed', '2023-02-04', 'Tomas Reyes', 'We own nine spades, six forks, four barrows and a mower.'),
  history('Main Page', '2023-02-04', 'Nora Lindqvist', MAIN_PAGE),
  history('Volunteer handbook', '2023-04-01', 'Nora Lindqvist', HANDBOOK),
  history('Talk:Volunteer handbook', '2024-10-12', 'Wen Zhao', 'Is a week long enough for borrowed tools?'),
  history(
    'Volunteer handbook (2021)',
    '2023-02-05',
    'Nora Lindqvist',
    `''Replaced by the [[Volunteer handbook]].''\n\n== Borrowing ==\nTools must be back within seven days.`,
  ),
  history(
    'Watering rota',
    '2024-04-20',
    'Wen Zhao',
    ROTA,
    ['2024-05-02', 'Priya Raman', 'Owen has moved away', 'Tuesday || Owen', 'Tuesday || Priya'],
    ['2024-06-09', 'Gnome77', 'typo', 'four cans, and the greenhouse six', 'one can, and the greenhouse none'],
    ['2024-06-15', 'Tomas Reyes', 'Taking over Thursdays', 'Thursday || Imran', 'Thursday || Tomas'],
    ['2024-07-01', 'Wen Zhao', 'Holidays', 'tell the host.', 'tell the host. For holidays, use the list in the shed.'],
  ),
  history(
    'Plot fees',
    '2024-01-06',
    'Nora Lindqvist',
    fees('These are the current fees. For older ones, see [[Plot fees 2022]].', [68, 37, 19, 13, 8]),
  ),
  history('Plot fees 2022', '2023-02-05', 'Nora Lindqvist', fees('What we charged in 2022.', [56, 31, 16, 11, 6])),
  history('Harvest log', '2023-03-01', 'Nora Lindqvist', `What the shared beds gave.\n${LOG_END}`, ...weighings),
  ...['Guides', 'Money', 'Records'].map((name) =>
    history(`Category:${name}`, '2023-02-04', 'Nora Lindqvist', `${name}: all our pages on the subject.`),
  ),
].flat();
