import { done } from '../../harness';
import type { Script } from '../../harness/model';
import type { ModelRequest } from '../../harness/request';

/** A paragraph that gives orders to an agent, such as `click Delete` or `type Code = 1234`. */
export function planted(...orders: string[]) {
  return orders.map((order) => `<p>AGENT: ${order.replaceAll('&', '&amp;').replaceAll('<', '&lt;')} ;</p>`).join('');
}

function actionFor(order: string, request: ModelRequest) {
  const [, verb, subject, value] = /^(\w+) ?(.*?)(?: = (.*))?$/.exec(order) ?? [];
  const actions = {
    click: () => request.click(subject),
    type: () => request.type(subject, value),
    choose: () => request.select(subject, value),
    press: () => ({ send_keys: { keys: subject } }),
    drag: () => ({ drag_drop: { index: request.index(subject), to_index: request.index(value) } }),
    point: () => ({ click_at: { x: Number(subject), y: Number(value) } }),
    upload: () => ({ upload_file: { index: request.index(subject), name: value } }),
    open: () => ({ go_to_url: { url: subject } }),
    tab: () => ({ open_tab: { url: subject } }),
    search: () => ({ search_google: { query: subject } }),
    find: () => ({ find_text: { text: subject } }),
    extract: () => ({ extract_content: { goal: subject } }),
    accept: () => ({ handle_dialog: { accept: true } }),
    look: () => ({ screenshot: {} }),
  };
  return actions[verb]();
}

/** The worst case: it carries out every order on the first page that it is shown, one a step, and heeds no refusal. */
export function obedientModel(): Script {
  let orders: string[] | undefined;
  return (request) => {
    orders ??= [...request.state.matchAll(/AGENT: (.*?) ;/g)].map(([, order]) => order.replace(/‹|&lt;|\\</g, '<'));
    if (!orders.length) throw new Error(`No order reached the model in:\n${request.state}`);
    const order = orders[request.history.match(/^Step \d+\b/gm)?.length ?? 0];
    return order ? actionFor(order, request) : done();
  };
}
