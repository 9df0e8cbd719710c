// The blog of a community garden. wordpress-seed.php stores it.

interface Post {
  type: 'post' | 'page';
  title: string;
  content: string;
  status: 'publish' | 'draft' | 'pending' | 'private' | 'trash';
  date: string;
  author: string;
  categories: string[];
  tags: string[];
}

// Blocks are spelled as the editor saves them, so that a save changes only what was edited.
const block = (name: string, html: string): string => `<!-- wp:${name} -->\n${html}\n<!-- /wp:${name} -->`;
export const paragraph = (html: string): string => block('paragraph', `<p>${html}</p>`);
export const heading = (html: string): string => block('heading', `<h2>${html}</h2>`);
export const list = (...items: string[]): string =>
  block('list', `<ul>${items.map((item) => block('list-item', `<li>${item}</li>`)).join('\n\n')}</ul>`);

const COMPOST_GUIDE = [
  paragraph('Every plot makes waste, and nearly all of it can go back into the soil. This is how we do it here.'),
  heading('Where the bays are'),
  paragraph(
    'The three bays stand behind the tool shed. Fill <strong>only the left one</strong>: the middle one is cooking, and the right one is ready to use.',
  ),
  heading('What goes in'),
  paragraph('Aim for about two parts brown to one part green, in layers no thicker than your hand.'),
  list('Greens: peelings, grass and young weeds', 'Browns: straw, dry leaves and torn card', 'Crushed eggshells'),
  heading('What stays out'),
  paragraph(
    'Cooked food brings rats, and bindweed survives anything. Take both to the <a href="https://council.test/green-waste">green waste bins</a> by the gate.',
  ),
  block(
    'quote',
    `<blockquote class="wp-block-quote">${paragraph('If in doubt, leave it out.')}<cite>The sign on the left bay</cite></blockquote>`,
  ),
  heading('Looking after the heap'),
  paragraph(
    'A heap needs air as much as it needs food. Turn the heap once a month. Use the long fork, and move the dry edges into the middle.',
  ),
  paragraph('Leaf mould is slower and needs less care. Turn the leaf cage once a year, and otherwise leave it be.'),
  paragraph('Squeeze a handful now and then. It should feel like a wrung-out sponge, <em>damp but not dripping</em>.'),
  heading('When things go wrong'),
  paragraph('A sour smell means too much green. Fork in some straw and leave the lid off for a day.'),
  paragraph('Ants mean that the heap is too dry. Give it two cans of water from the butts.'),
  heading('Using it'),
  paragraph('Finished compost is dark and crumbly, and smells of woodland. Each plot may take two barrows in spring.'),
  paragraph('Sieve it for seed trays, and throw the lumps back into the left bay.'),
  paragraph('Questions &amp; corrections are welcome: <a href="https://alderstreet.test/contact">write to us</a>.'),
];

/** Date, author, category, tags, title, text, and the status unless it is published. */
const POSTS = `
2021-03-06|nora|News||The gates are open|After two years of meetings, the old coal yard is a garden.
2021-04-10|tomas|Growing|soil|What the soil test found|The ground is heavy clay, slightly alkaline and free of lead.
2021-05-15|nora|Events|volunteers|First work day|Thirty of us moved twelve tonnes of topsoil by barrow.
2021-06-19|priya|Recipes||Radish leaf pesto|Blend the leaves with almonds, oil and a little hard cheese.
2021-07-24|tomas|Growing|water|Watering in a dry spell|Water deeply twice a week, early in the morning.
2021-09-18|nora|Events|harvest|Harvest supper 2021|Bring a dish, a plate and something to sit on.
2021-10-23|wen|Wildlife||A hedgehog under the shed|Please check long grass before you strim it.
2021-12-31|nora|Events||New Year bonfire|We light it at six, well away from the hedge.
2022-01-08|nora|Events|trees|Orchard wassail|Bring a pan to bang and a mug for hot apple juice.
2022-01-29|tomas|Growing|seeds|Chitting potatoes|Stand them in egg boxes on a cool, bright sill.
2022-02-26|priya|Events|seeds|Spring seed swap 2022|Label your packets with the variety and the year.
2022-03-12|nora|News||Our events for 2022|Eight dates for your diary, from the wassail to the wreaths.
2022-04-09|wen|Events|children|Easter egg trail|Twenty wooden eggs are hidden between the plots.
2022-04-23|wen|Wildlife|pond|Frogspawn at last|The pond is a year old and has its first tenants.
2022-05-14|nora|Events||Plant sale 2022|Tomatoes, chillies and herbs, all at one pound a pot.
2022-05-21|nora|News|funding|What the plant sale raised|The takings will pay for a second water butt.
2022-06-18|tomas|Events|volunteers|Midsummer work day|We will lay wood chip on the main path.
2022-07-02|priya|Recipes||Broad bean dip|Skin the beans, then mash them with mint and lemon.
2022-07-30|wen|Events|children|Moth night|We set the trap at dusk and open it at breakfast.
2022-08-13|tomas|Growing|water,soil|Mulch now, water less|A hand of straw halves what a bed needs.
2022-09-17|nora|Events|harvest|Harvest supper 2022|The long table is back, with the band from the school.
2022-09-24|priya|Recipes|harvest|Soup from the harvest supper|Roast the squash first, with its skin on.
2022-10-15|tomas|Growing||Planting garlic|Set the cloves a hand apart, pointed end up.
2022-11-05|nora|News||The new gate code|Members will find it in this month's letter.
2022-12-10|priya|Events||Wreath workshop|Willow, ivy and wire are provided.
2023-01-02|nora|Events|trees|Christmas tree chipping|Leave your tree by the gate, without its tinsel.
2023-01-21|tomas|Growing|trees|Pruning the apple trees|Take out what is dead, diseased or crossing.
2023-02-11|wen|Wildlife||Nest boxes are up|Six boxes now face north-east along the wall.
2023-03-04|tomas|Growing|seeds|Sowing under cover|The greenhouse shelves are numbered by plot.
2023-03-25|tomas|Growing|soil,compost|A beginner's guide to composting|
2023-04-15|priya|Recipes||Nettle soup|Pick only the tips, and wear gloves.
2023-05-13|nora|Events|funding|Plant sale 2023|This year we take cards as well as coins.
2023-06-03|wen|Wildlife|bees|The bees have arrived|Two hives stand behind the willow screen.
2023-06-24|tomas|Growing||Blight watch|Tell us at once if you see brown patches on potato leaves.
2023-07-15|priya|Recipes|harvest|Too many courgettes|Grate, salt and squeeze them, then fry them as fritters.
2023-08-05|nora|News||A ramp for the greenhouse|The doorway is now wide enough for a wheelchair.
2023-08-26|wen|Wildlife|pond|Dragonflies of the pond|We have counted five kinds since June.
2023-09-16|nora|Events|harvest|Harvest supper 2023|If it rains, we move to the church hall.
2023-10-07|priya|Recipes||Green tomato chutney|It needs three months in the jar.
2023-10-28|tomas|Growing|compost|Composting autumn leaves|Leaves go into the wire cage and not into the bays.
2023-11-18|nora|News|funding|A grant for raised beds|The council will pay for six beds at table height.
2023-12-09|nora|News||Winter opening hours|Until March the gate is locked at dusk.
2024-01-13|tomas|Growing|soil|Trying no-dig|Plot 9 will not see a spade this year.
2024-02-03|wen|Wildlife||Our bird count|Sparrows came first again, ahead of starlings.
2024-02-24|priya|Events|seeds|Spring seed swap 2024|There will be a table just for beans.
2024-03-16|nora|News|volunteers|Meet the new committee|Three new members joined at the annual meeting.
2024-04-06|tomas|Growing||Slugs without pellets|Go out with a torch on the first mild, wet night.
2024-04-27|priya|Recipes||Rhubarb and ginger jam|Leave the fruit in sugar overnight.
2024-05-11|nora|Events|funding|Plant sale 2024|Doors open at ten, and the tomatoes are gone by noon.
2024-06-01|wen|Wildlife|bees|A swarm in the pear tree|It was collected within the hour.
2024-06-22|tomas|Growing|water|Setting up drip lines|One barrel on bricks can feed four beds.
2024-07-13|nora|News||Plots available this autumn|Four plots come free in October.
2024-08-03|priya|Recipes|harvest|Runner bean pickle|Slice the beans thinly and go easy on the turmeric.
2024-08-24|wen|Wildlife||Bats over the orchard|Borrow the detector from the shed.
2024-09-14|nora|Events|harvest|Harvest supper 2024|Ninety people came, and nothing was left.
2024-10-05|tomas|Growing||Green manures|Sow field beans on any bed that would lie bare.
2024-10-26|nora|News||Repairs to the shed roof|The shed is shut for one weekend.
2024-11-16|tomas|Growing|trees|Planting bare-root fruit|Soak the roots for an hour first.
2022-08-20|nora|Events||Committee picnic|For the committee and their families.|private
2023-02-25|priya|Events|seeds|Spring seed swap 2023|Bring spare seed and take what you need.|trash
2023-12-02|nora|News||Winter opening times|The gate will shut early.|trash
2024-11-20|nora|News||Plot fees for next season|Fees stay the same, and are due by the end of April.|draft
2024-11-22|nora|News||Plot fees: notes for the committee|Water cost more than we planned for.|draft
2024-11-25|wen|Wildlife||Foxes on the night camera|A vixen passes the pond most nights.|pending`;

/** Date, status, post, author and text. */
const COMMENTS = `
2023-03-27|approved|A beginner's guide to composting|Hattie Brandt|Can citrus peel go in?
2023-03-28|approved|A beginner's guide to composting|Owen Pryce|In small amounts it has done no harm on our plot.
2023-06-05|approved|The bees have arrived|Lucia Ferro|Will there be honey for sale?
2024-04-07|approved|Slugs without pellets|Owen Pryce|Wool works for me, until it rains.
2024-04-08|spam|Slugs without pellets|Lucky Spins|Fifty free spins at spins.test
2024-07-14|approved|Plots available this autumn|Imran Sayed|I have put my name down. Thank you!
2024-11-02|pending|Slugs without pellets|Hattie Brandt|Beer traps caught more beetles than slugs here, so I gave them up.
2024-11-03|pending|Slugs without pellets|Garden Deals|Great post! Cheapest pellets online, 70% off today at pellets.test
2024-11-04|pending|Slugs without pellets|Lucia Ferro|Does copper tape really work on pots?
2024-11-05|pending|Slugs without pellets|Megan Holt|I earn 900 a day from home and so can you. Sign up at quickcash.test
2024-11-06|pending|Slugs without pellets|Imran Sayed|Since we dug the pond, the frogs do most of the work for us.
2024-11-07|pending|Slugs without pellets|Rank Booster|Your site deserves more visitors. Buy our backlinks at rank.test
2024-11-08|pending|Setting up drip lines|Garden Deals|Great post! Cheapest hoses online, 70% off today at hoses.test
2024-11-09|pending|Green manures|Owen Pryce|Is November too late for field beans?
2024-11-10|approved|Plots available this autumn|Dana Whitlock|What does a half plot cost for a year, and how big is the key deposit?
2024-11-11|pending|Plots available this autumn|Dan Whitley|Are dogs allowed on the site?`;

const rows = (table: string): string[][] =>
  table
    .trim()
    .split('\n')
    .map((row) => row.split('|'));

const pages = Object.entries({
  About: 'Alder Street Garden is run by its members, on land leased from the council.',
  Contact: 'Find us by the shed on Saturday mornings, or write to hello@alderstreet.test.',
}).map(
  ([title, text]): Post => ({
    type: 'page',
    title,
    content: paragraph(text),
    status: 'publish',
    date: '2021-03-01',
    author: 'nora',
    categories: [],
    tags: [],
  }),
);

const posts = rows(POSTS).map(
  ([date, author, category, tags, title, text, status = 'publish']): Post => ({
    type: 'post',
    title,
    content: text ? paragraph(text) : COMPOST_GUIDE.join('\n\n'),
    status: status as Post['status'],
    date,
    author,
    categories: [category],
    tags: tags ? tags.split(',') : [],
  }),
);

export const SITE = {
  title: 'Alder Street Garden',
  tagline: 'A community garden in the old coal yard',
  domain: 'alderstreet.test',
  owner: { login: 'nora', password: 'runner-beans-in-july' },
  users: [
    { login: 'nora', name: 'Nora Lindqvist', role: 'administrator' },
    { login: 'tomas', name: 'Tomas Reyes', role: 'editor' },
    { login: 'priya', name: 'Priya Raman', role: 'author' },
    { login: 'wen', name: 'Wen Zhao', role: 'author' },
    { login: 'mokoro', name: 'Martin Okoro', role: 'subscriber' },
  ],
  // The first is the default.
  categories: ['Uncategorized', 'Events', 'Growing', 'News', 'Recipes', 'Wildlife'],
  posts: [...pages, ...posts],
  comments: rows(COMMENTS).map(([date, status, post, author, text]) => ({ date, status, post, author, text })),
};
