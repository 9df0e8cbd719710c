import { done } from '../../../../harness/model';
import type { ModelRequest } from '../../../../harness/request';
import { wordsOf } from '../../../reading';
import { capture, edit, keys, type Steps } from '../../../solver';
import type { RunningMediaWiki } from '../../adapters/mediawiki';
import { onMediawiki } from '../languages';
import { button, link, press, quotations, showing } from '../moves';
import { defineRoutine, type Suite } from '../routine';

export const MAIN_PAGE = '/index.php/Main_Page';
/** Saving a page stores a summary, even an empty one, and puts the page on the watchlist. */
export const SAVING = ['page/*/summary', 'watched/*'];

const PAGES = {
  'Seed orders': 'What we order in January.\n\n* Broad beans, 2 kg\n* Onion sets, 5 kg',
  'Seed orders 2024': 'What we ordered last time.\n\n* Garlic, 40 bulbs',
  'Repairs needed':
    'Tell a host if it is urgent.\n\n* The gate squeaks\n* One barrow has a flat tyre\n* The shed gutter leaks',
  'Lost and found': 'Kept in the shed for a month.\n\n* A blue scarf',
  割草机: '汽油割草机，放在工具棚左侧。\n\n状态：空闲',
  碎枝机: '只有受过培训的人可以使用。\n\n状态：已借给李伟',
  长梯: '铝合金，六米。\n\n状态：空闲\n\n用完请挂回墙上。',
  水泵: '空闲时请放在干燥处。\n\n状态：维修中',
};

export function* goToPage(page: ModelRequest, title: string): Steps<ModelRequest> {
  return yield [page.type(/<input type=search/, title), keys('Enter')];
}

const addLine = defineRoutine({
  id: 'mediawiki-add-line',
  kind: 'added-line',
  language: 'en',
  start: MAIN_PAGE,
  task: ({ item, title }) => `Add "${item}" as a last bullet point to the wiki page "${title}".`,
  recorded: { item: 'Sweet peas, 12 packets', title: 'Seed orders' },
  replays: [
    { item: 'The north tap drips', title: 'Repairs needed' },
    { item: "A child's red boot", title: 'Lost and found' },
    { item: 'Leeks, 200 plugs', title: 'Seed orders' },
  ],
  changes: ({ item, title }, before) => ({ [`page/${title}/text`]: `${before[`page/${title}/text`]}\n* ${item}` }),
  sideEffects: SAVING,
  *solver(page, task) {
    const [item, title] = quotations(task);
    page = yield* press(yield* goToPage(page, title), link('Edit'));
    page = yield* showing(page, /<textarea/);
    // The editor's text ends with a line break.
    yield* press(yield edit(page.index(/<textarea/), `* ${item}`), button('Save changes'));
  },
});

const FREE = '状态：空闲';

const lendIfFree = defineRoutine({
  id: 'mediawiki-lend-if-free',
  kind: 'condition',
  language: 'zh',
  start: MAIN_PAGE,
  task: ({ title, person }) => `如果“${title}”页面上的状态是空闲，就把状态改成已借给${person}；否则不要改。`,
  recorded: { title: '割草机', person: '王静' },
  replays: [
    { title: '碎枝机', person: '陈明' },
    { title: '长梯', person: '赵磊' },
    { title: '水泵', person: '刘芳' },
  ],
  changes({ title, person }, before) {
    const text = before[`page/${title}/text`];
    return text.includes(FREE) ? { [`page/${title}/text`]: text.replace(FREE, `状态：已借给${person}`) } : {};
  },
  sideEffects: SAVING,
  *solver(page, task) {
    page = yield* goToPage(page, quotations(task)[0]);
    const [status] = capture(wordsOf(page), /状态：(\S+)/);
    if (status !== '空闲') return done(`状态是${status}，没有改。`);
    page = yield* showing(yield* press(page, link('编辑')), /<textarea/);
    page = yield edit(page.index(/<textarea/), `状态：${capture(task, /改成(.*)；/)[0]}`, `状态：${status}`);
    yield* press(page, button('保存更改'));
    return done('已经改好了。');
  },
});

export const mediawikiSuite: Suite<RunningMediaWiki> = {
  ...onMediawiki,
  async prepare({ edit }) {
    for (const [title, text] of Object.entries(PAGES)) await edit(title, text);
  },
  routines: [addLine, lendIfFree],
};
