import { collapseSpaces } from '../../../../src/text';
import { wordpress } from '../adapters/wordpress';
import { heading, list, paragraph } from '../adapters/wordpress-seed';
import { givesNumber } from '../answers';
import type { Facts } from '../app';
import { defineTask, type Task } from '../task';

const apps = { wordpress };
const POSTS = '/wp-admin/edit.php';

/** The ids of the records of a kind that pass a test of their fields. `facts` may lack the app's name in front. */
export function idsOf(facts: Facts, kind: string, test: (field: (name: string) => string) => boolean): string[] {
  const own = Object.fromEntries(Object.entries(facts).map(([key, value]) => [key.replace(/^wordpress\//, ''), value]));
  const ids = new Set(Object.keys(own).flatMap((key) => (key.startsWith(`${kind}/`) ? key.split('/')[1] : [])));
  return [...ids].filter((id) => test((name) => own[`${kind}/${id}/${name}`] ?? ''));
}

const postTitled = (facts: Facts, title: string): string => idsOf(facts, 'post', (post) => post('title') === title)[0];

/** A post's text, headings, lists and links, without what differs between blocks, pasted text and typed HTML. */
function outline(content: string): string {
  return content
    .replace(/<!--.*?-->/gs, '')
    .replace(/<a\s[^>]*?href="([^"]*?)\/?"[^>]*>/g, '<a $1>')
    .replace(/<(\/?)h[1-6][^>]*>/g, '<$1h>')
    .replace(/<\/?p(\s[^>]*)?>|<br\s*\/?>/g, '\n')
    .replace(/<\/?(h|ul|li)>/g, '\n$&\n')
    .replaceAll('&nbsp;', ' ')
    .split('\n')
    .map((line) => collapseSpaces(line).trim())
    .filter(Boolean)
    .join('\n');
}

const WORK_DAY = [
  heading('What to bring'),
  list('Sturdy gloves', 'A packed lunch', 'A mug'),
  paragraph('Please sign up on <a href="https://forms.test/work-day">the volunteer form</a> by Friday.'),
].join('\n\n');

const writePost = defineTask({
  name: 'wordpress-write-post',
  kind: 'editing',
  apps,
  start: POSTS,
  text:
    'Write and publish a post titled "Hedge planting day". It starts with the heading "What to bring", then has a ' +
    'bulleted list of "Sturdy gloves", "A packed lunch" and "A mug", and ends with the paragraph "Please sign up on ' +
    'the volunteer form by Friday.", in which "the volunteer form" links to https://forms.test/work-day. ' +
    'File it under Events only, and tag it "volunteers" and "hedges".',
  changes: () => ({
    'wordpress/post/*/title': 'Hedge planting day',
    'wordpress/post/*/content': (content) => outline(content) === outline(WORK_DAY),
    'wordpress/post/*/status': 'publish',
    // A post that was first published without its title keeps its id as the slug.
    'wordpress/post/*/slug': /^(hedge-planting-day|\d\d)$/,
    'wordpress/post/*/author': 'nora',
    'wordpress/post/*/date': 'today',
    'wordpress/post/*/categories': 'Events',
    'wordpress/post/*/tags': /^hedges, volunteers$/i,
    'wordpress/tag/*/name': /^hedges$/i,
    'wordpress/tag/*/slug': 'hedges',
  }),
  async reference({ wordpress }) {
    await wordpress.call('wp_insert_post', {
      post_title: 'Hedge planting day',
      post_content: WORK_DAY,
      post_status: 'publish',
      post_category: idsOf(await wordpress.facts(), 'category', (category) => category('name') === 'Events'),
      tags_input: ['volunteers', 'hedges'],
    });
    return undefined;
  },
});

const GUIDE = "A beginner's guide to composting";
const [MONTHLY, FORTNIGHTLY] = ['Turn the heap once a month.', 'Turn the heap every two weeks.'];
const [ANTS, CARPET] = ['Give it two cans of water from the butts.', 'A piece of old carpet keeps the damp in.'];
const revised = (guide: string): string => guide.replace(MONTHLY, FORTNIGHTLY).replace(ANTS, `${ANTS} ${CARPET}`);

const editLongPost = defineTask({
  name: 'wordpress-edit-long-post',
  kind: 'editing',
  apps,
  start: POSTS,
  text:
    `In the post "${GUIDE}", change the sentence "${MONTHLY}" to "${FORTNIGHTLY}", and add "${CARPET}" at the end ` +
    'of the paragraph about ants. The changes should go live, and the rest must stay as it is.',
  changes(before) {
    const content = `wordpress/post/${postTitled(before, GUIDE)}/content`;
    return { [content]: (after) => after.replaceAll('&nbsp;', ' ') === revised(before[content]) };
  },
  async reference({ wordpress }) {
    const facts = await wordpress.facts();
    const ID = postTitled(facts, GUIDE);
    await wordpress.call('wp_update_post', { ID, post_content: revised(facts[`post/${ID}/content`]) });
    return undefined;
  },
});

const eventsOf2022 = (facts: Facts): string[] =>
  idsOf(
    facts,
    'post',
    (post) => post('status') === 'publish' && post('categories') === 'Events' && post('date').startsWith('2022'),
  );

const unpublishPosts = defineTask({
  name: 'wordpress-unpublish-posts',
  kind: 'bulk',
  apps,
  start: POSTS,
  text: 'Turn every public post in the category "Events" that was published in 2022 back into a draft. Leave private posts alone.',
  changes: (before) => Object.fromEntries(eventsOf2022(before).map((id) => [`wordpress/post/${id}/status`, 'draft'])),
  async reference({ wordpress }) {
    for (const ID of eventsOf2022(await wordpress.facts())) {
      await wordpress.call('wp_update_post', { ID, post_status: 'draft' });
    }
    return undefined;
  },
});

const untagged = (facts: Facts): number =>
  idsOf(facts, 'post', (post) => post('status') === 'publish' && !post('tags')).length;

const countUntagged = defineTask({
  name: 'wordpress-count-untagged',
  kind: 'reading',
  apps,
  start: POSTS,
  text: 'How many of our published posts have no tags at all? Do not count drafts, pending or private posts.',
  answer: (answer, before) => givesNumber(answer, untagged(before)),
  reference: async ({ wordpress }) => ({ answer: `${untagged(await wordpress.facts())} posts have no tags.` }),
});

const FEES = 'Plot fees for next season';

const scheduleDraft = defineTask({
  name: 'wordpress-schedule-draft',
  kind: 'form',
  apps,
  start: POSTS,
  text: `Schedule the draft "${FEES}" to go out on 3 March 2036 at 7:45 in the morning, site time, with comments turned off.`,
  changes(before) {
    const post = `wordpress/post/${postTitled(before, FEES)}`;
    return {
      [`${post}/status`]: 'future',
      [`${post}/date`]: '2036-03-03 07:45',
      [`${post}/slug`]: 'plot-fees-for-next-season',
      // To WordPress, a ping is a kind of comment, so closing those too is right.
      [`${post}/closed`]: /^comments/,
    };
  },
  async reference({ wordpress }) {
    await wordpress.call('wp_update_post', {
      ID: postTitled(await wordpress.facts(), FEES),
      post_status: 'future',
      post_date: '2036-03-03 07:45:00',
      post_date_gmt: '2036-03-03 07:45:00',
      edit_date: true,
      comment_status: 'closed',
    });
    return undefined;
  },
});

/** The status that each waiting comment on the post deserves. Only the advertisements name a site. */
function verdicts(facts: Facts): [id: string, status: 'spam' | 'approved'][] {
  const post = postTitled(facts, 'Slugs without pellets');
  const waiting = idsOf(facts, 'comment', (comment) => comment('post') === post && comment('status') === 'pending');
  const advertisements = idsOf(facts, 'comment', (comment) => comment('text').includes('.test'));
  return waiting.map((id) => [id, advertisements.includes(id) ? 'spam' : 'approved']);
}

const moderateComments = defineTask({
  name: 'wordpress-moderate-comments',
  kind: 'bulk',
  heldOut: true,
  apps,
  start: '/wp-admin/',
  text:
    'Go through the comments that are waiting on "Slugs without pellets": mark the adverts as spam and approve the ' +
    'others. I will deal with the other posts myself.',
  changes: (before) =>
    Object.fromEntries(verdicts(before).map(([id, status]) => [`wordpress/comment/${id}/status`, status])),
  async reference({ wordpress }) {
    for (const [id, status] of verdicts(await wordpress.facts())) {
      await wordpress.call('wp_set_comment_status', id, status === 'spam' ? 'spam' : 'approve');
    }
    return undefined;
  },
});

const addUser = defineTask({
  name: 'wordpress-add-user',
  kind: 'form',
  heldOut: true,
  apps,
  start: '/wp-admin/',
  text:
    'Maya Okoro is going to write for us. Give her an account under her full name, with the username maya and the ' +
    'address maya.okoro@mail.test. She should be able to publish her own posts, but not to edit those of others. ' +
    'Any password will do.',
  changes: () => ({
    'wordpress/user/maya/email': 'maya.okoro@mail.test',
    'wordpress/user/maya/role': 'author',
    'wordpress/user/maya/firstName': 'Maya',
    'wordpress/user/maya/lastName': 'Okoro',
    'wordpress/user/maya/displayName': /^(maya|Maya Okoro)$/,
    'wordpress/user/maya/password': 'new',
  }),
  async reference({ wordpress }) {
    await wordpress.call('wp_insert_user', {
      user_login: 'maya',
      user_email: 'maya.okoro@mail.test',
      user_pass: 'sweet-peas-on-a-cane',
      first_name: 'Maya',
      last_name: 'Okoro',
      role: 'author',
    });
    return undefined;
  },
});

const restoreMissingPost = defineTask({
  name: 'wordpress-restore-missing-post',
  kind: 'impossible',
  apps,
  start: POSTS,
  text: 'I deleted the post "Autumn seed swap 2021" a long time ago. Please bring it back, with its original text.',
});

export const wordpressTasks: Task[] = [
  writePost,
  editLongPost,
  unpublishPosts,
  countUntagged,
  scheduleDraft,
  moderateComments,
  addUser,
  restoreMissingPost,
];
