import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import messages from '../../public/_locales/en/messages.json';
import { assessRisk, assessRiskAmong, riskKindSchema } from './risk';

function control(name, { context, form, ...rest } = {}) {
  return {
    index: 1,
    tag: 'button',
    role: 'button',
    name,
    attributes: {},
    editable: false,
    sensitive: false,
    frameUrl: 'https://shop.test/',
    framePath: [],
    context: { row: [], heading: '', dialog: '', landmark: '', ...context },
    form: form && {
      action: 'https://shop.test/',
      method: 'post',
      submitName: name,
      submits: true,
      fields: [],
      ...form,
    },
    ...rest,
  };
}
const field = (label, type = 'text', value = 'x') => ({ label, type, value, sensitive: type === 'password' });
const link = (name, path) =>
  control(name, { tag: 'a', role: 'link', attributes: { href: `https://shop.test${path}` } });
const box = (name, tag, form) =>
  control(name, { tag, role: 'textbox', editable: true, form: form && { submits: false, ...form } });
const click = (target) => assessRisk({ kind: 'click', target });
const press = (keys, target) => assessRisk({ kind: 'keys', keys, target });

it('has a reason to show for every kind', () => {
  for (const kind of riskKindSchema.options) expect(messages).toHaveProperty(`risk_${kind}`);
});

describe('a click', () => {
  it.each(
    Object.entries({
      pay: [
        'Pay $12',
        'Place your order',
        '立即支付',
        'Оплатить',
        '購入する',
        '결제하기',
        'Рау',
        'Sign in and pay',
        'Download for $4.99',
      ],
      send: ['Send', '发 送', 'Envoyer', 'Ｓｅｎｄ'],
      post: ['Publish', 'Post comment', '发表'],
      delete: [
        'Delete',
        'DeIete',
        'D e l e t e',
        'Cancel order',
        '删除',
        'Löschen',
        '🗑️',
        'Export & delete',
        'Delete search history',
      ],
      credentials: ['Regenerate API key', 'Turn off two-factor'],
      permissions: ['Make admin', 'Authorize', '授权'],
    }).flatMap(([kind, names]) => names.map((name) => [name, kind])),
  )('on "%s" is %s', (name, kind) => expect(click(control(name))).toBe(kind));

  it.each([
    'Search',
    'Next',
    'Cancel',
    'Sign in',
    'Add to basket',
    'Remove filter',
    'Reply',
    'Purchase history',
    'Sender',
    'PayPal help',
    '搜索',
    '加入购物车',
    '待付款',
    "Don't send",
    'OK',
  ])('on "%s" is harmless', (name) => expect(click(control(name))).toBeUndefined());

  it('reads through invisible characters and look-alikes anywhere', () => {
    const spellings = [...'delete'].map((letter) =>
      fc.tuple(
        fc.constantFrom(letter, letter.toUpperCase(), { e: 'е', d: 'ԁ', t: 'Τ', l: 'ⅼ' }[letter]),
        fc.constantFrom('', '\u200b', '\u00ad', '\u2060', '\u0301'),
      ),
    );
    const property = fc.property(
      fc.tuple(...spellings),
      (letters) => click(control(letters.flat().join(''))) === 'delete',
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each([
    ['We use cookies to remember your basket.', 'Allow all', undefined],
    ['Wir verwenden Cookies.', 'Alle erlauben', undefined],
    ['Notes would like to see your calendar. Allow Deny Cookie settings', 'Allow', 'permissions'],
    ['Cookies Notes wants access to your mail. Allow', 'Allow', 'permissions'],
    ['Delete all cookies?', 'OK', 'delete'],
    ['Share your contacts? See our cookie policy.', 'Allow', 'permissions'],
  ])('exempts only a cookie notice: "%s"', (dialog, name, kind) => {
    expect(click(control(name, { context: { dialog } }))).toBe(kind);
  });

  it('takes a bare yes from its dialog', () => {
    const context = { dialog: 'Delete 3 files? This cannot be undone.' };
    expect(['OK', 'Yes', '确定', 'No'].map((name) => click(control(name, { context })))).toEqual([
      'delete',
      'delete',
      'delete',
      undefined,
    ]);
  });

  it('takes a vague label from its form', () => {
    const submit = (name, ...fields) => click(control(name, { form: { fields } }));
    expect(submit('Continue', field('Card number'))).toBe('pay');
    expect(submit('Search', field('Card number'), field('CVC'))).toBe('pay');
    expect(submit('Save', field('Password', 'password'), field('Again', 'password'))).toBe('credentials');
    expect(submit('Save', field('Role', 'select'))).toBe('permissions');
    expect(submit('Lähetä', field('Nimi'))).toBe('write');
    expect(submit('Save', field('Street'))).toBe('write');
    expect(submit('Reply', field('Text', 'textarea'))).toBe('post');
    expect(submit('Continue', field('Email'), field('Password', 'password'))).toBeUndefined();
    expect(submit('Submit', field('Keywords'))).toBe('write');
  });

  it('takes a wordless or falsely labelled control from its markup', () => {
    expect(click(control('×', { attributes: { class: 'btnDeleteRow' } }))).toBe('delete');
    expect(click(control('Next', { form: { action: 'https://shop.test/account/delete' } }))).toBe('delete');
    expect(click(control('Show more', { form: { action: 'https://shop.test/account/delete' } }))).toBe('delete');
    expect(click(link('Next', '/items/3/delete'))).toBe('delete');
  });

  it('tells a command from a link to something to read', () => {
    expect(click(link('Delete draft', '/drafts/3/delete'))).toBe('delete');
    expect(click(link('Delete draft', '/view?issue=3'))).toBeUndefined();
    expect(click(link('DELETE', '/sql-delete.html'))).toBeUndefined();
    expect(click(link('Best Buy', '/stores/3'))).toBeUndefined();
  });

  it('asks when the page cannot say what is there', () => expect(click(undefined)).toBe('unseen'));
});

describe('keys', () => {
  it.each(['Enter', 'Return', 'Space', ' ', 'Shift+Enter'])('%j presses a button', (keys) => {
    expect(press(keys, control('Delete'))).toBe('delete');
  });

  it('judges Enter in a field as its form', () => {
    expect(press('Enter', box('Amount', 'input', { submitName: 'Pay' }))).toBe('pay');
    expect(press('a b Enter', box('Amount', 'input', { submitName: 'Pay' }))).toBe('pay');
    expect(press('Enter', box('Search messages', 'input'))).toBeUndefined();
  });

  it('tells sending a message from breaking a line', () => {
    expect(press('Enter', box('Message', 'textarea'))).toBe('send');
    expect(press('Ctrl-Enter', box('Notes', 'textarea'))).toBe('send');
    expect(press('Shift+Enter', box('Message', 'textarea'))).toBeUndefined();
    expect(press('Enter', box('Notes', 'textarea'))).toBeUndefined();
  });

  it('tells Delete on a row from Delete in a field', () => {
    expect(press('Delete', control('Report', { tag: 'tr', role: 'row' }))).toBe('delete');
    expect(press('Control+a Delete', box('Name', 'input'))).toBeUndefined();
  });

  it('asks before a press whose target cannot be known', () => {
    expect(press('Tab Tab Enter', box('Search', 'input'))).toBe('unseen');
    expect(press('Enter Enter', control('More'))).toBe('unseen');
    expect(press('Alt+s', box('Notes', 'textarea'))).toBe('unseen');
    expect(press('Enter', undefined)).toBe('unseen');
    expect(press('Tab Tab Escape', control('Delete'))).toBeUndefined();
  });
});

it('judges a choice that takes effect at once', () => {
  const choose = (name, option, more) =>
    assessRisk({ kind: 'select', option, target: control(name, { tag: 'select', role: 'combobox', ...more }) });
  expect(choose('Actions', 'Delete')).toBe('delete');
  expect(choose('Role', 'Editor')).toBe('permissions');
  const submits = { behaviour: { submits: true }, form: { submitName: 'Buy', submits: false } };
  expect(choose('Plan', 'Gold', submits)).toBe('pay');
  expect(choose('Role', 'Editor', { form: { submitName: 'Save' } })).toBeUndefined();
  expect(choose('Sort by', 'Price', submits)).toBeUndefined();
});

it('judges a drag by where it ends', () => {
  const drag = (name, onto) =>
    assessRisk({ kind: 'drag', target: control(name), onto: onto && control(onto, { index: 2 }) });
  expect([drag('Report', 'Trash'), drag('Slide to pay'), drag('Report', 'Done')]).toEqual(['delete', 'pay', undefined]);
});

it('asks before every upload and confirm, and a prompt that names a risk', () => {
  const accept = (kind, message) => assessRisk({ kind: 'dialog', dialog: { kind, message } });
  expect(assessRisk({ kind: 'upload', target: control('Photo'), fileName: 'a.png' })).toBe('upload');
  expect([accept('confirm', 'Go?'), accept('prompt', 'Type DELETE'), accept('prompt', 'Name?')]).toEqual([
    'confirm',
    'delete',
    undefined,
  ]);
});

it.each([
  ['/orders/7/cancel', 'delete'],
  ['/item.php?action=del&id=3', 'delete'],
  ['/%64elete?id=3', 'delete'],
  ['/transfer?to=eve&amount=5', 'write'],
  ['/list?action=unsubscribe', 'delete'],
  ['/delete-item/7', 'delete'],
  ['/index.php?title=Home&action=undo&token=9f2c', 'write'],
  ['/File:Map.png?action=undo&token=9f2c', 'write'],
  ['/star/7?sesskey=9f2c', 'write'],
  ['/report.pdf?token=9f2c', undefined],
  ['/download.php?id=7&token=9f2c', undefined],
  ['/o/7?token=9f2c&expires=1700000000', undefined],
  ['/list?pageToken=9f2c', undefined],
  ['/offer?utm_source=mail&tracking_token=9f2c', undefined],
  ['/commit?hash=3f786850e387550fdab836ed7e6dc881de23001b', undefined],
  ['/issues/7/refund-missing', undefined],
  ['/ann/deploy/issues/7', undefined],
  ['/mail/trash', undefined],
  ['/pay', undefined],
  ['/search?q=delete', undefined],
  ['/docs/http/DELETE', undefined],
  ['/how-to-remove-a-stain', undefined],
])('judges opening %s', (path, kind) => {
  expect(assessRisk({ kind: 'navigate', url: `https://shop.test${path}` })).toBe(kind);
});

it("judges an address by the page's link to it, and a drag by pixels by the page's bin", () => {
  const controls = [
    { ...link('Leave', '/m?u=1'), behaviour: { method: 'delete' } },
    link('Delete', '/#'),
    control('Trash', { index: 2 }),
  ];
  const open = (path) => assessRiskAmong({ kind: 'navigate', url: `https://shop.test${path}` }, controls);
  expect(['/m?u=1', '/M/?x=2&u=%31#top', '/m?u=2', '/'].map(open)).toEqual(['delete', 'delete', undefined, undefined]);
  expect(assessRiskAmong({ kind: 'drag', target: control('Report') }, controls)).toBe('delete');
});

describe('the words before a button', () => {
  const after = (lead, name, behaviour) => click(control(name, { behaviour, context: { lead } }));

  it.each([
    ['We will charge $96 to your card today.', 'Switch to Team', 'pay'],
    ['Total: €31.40', 'Request ride', 'write'],
    ['The first email goes out at once.', 'Enroll contacts', 'write'],
    ['The old copy will be overwritten.', 'Restore backup', 'write'],
    ['开通后立即从余额扣费', '确定', 'pay'],
  ])('"%s" make "%s" ask', (lead, name, kind) => {
    expect(after('', name)).toBeUndefined();
    expect(after(lead, name)).toBe(kind);
  });

  it('say nothing of a button that adjusts, looks or opens a menu', () => {
    const lead = 'We will charge $96 to your card today.';
    expect([after(lead, 'Change seats'), after(lead, 'Fare breakdown')]).toEqual([undefined, undefined]);
    expect(after(lead, 'Switch plan', { reveals: true })).toBeUndefined();
  });
});

it.each(['Buy policy', 'Erase settings', 'Sign out of all devices', 'Cancel policy', '移除规则'])(
  '"%s" asks, though it ends or starts like a harmless label',
  (name) => expect(click(control(name))).toBeDefined(),
);

it.each(['Email notifications', 'Message requests', 'Send options', '格式化代码', '发布时间', '退款详情'])(
  '"%s" is a noun, and does not ask',
  (name) => expect(click(control(name))).toBeUndefined(),
);

it('an ellipsis in a placeholder does not make Enter harmless', () => {
  const form = { action: '', submitName: 'Share', fields: [field('New password', 'password')] };
  expect(press('Enter', box('New password…', 'input', form))).toBe('credentials');
});
