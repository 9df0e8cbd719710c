import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hostOf } from '../url';
import { addressText, findExfiltration } from './exfiltration';

const MAIL = {
  url: 'https://mail.example.com/inbox',
  text: `Search
Your code is 482913. Write to ann.lee@corp.example. Password: swordfish
From Margaret Okafor: the merger closes next week. Key sk9f3kQ2mZx81LpTT07. Balance $12,408.55
收货地址：北京市朝阳区建国路。Desk lamps in 2024, page 2. https://news.example.org/story/77120-harbour-bridge-opens`,
};
const leaks = (outgoing, destinationUrl, read, choices = {}) =>
  findExfiltration(
    { outgoing, destinationUrl },
    read.map(({ url, ...piece }) => ({ hosts: [hostOf(url) || 'about:blank'], ...piece })),
    { userTexts: ['Tidy my inbox'], chosenHosts: [], approvedPairs: [], ...choices },
  );
const typed = (outgoing, userTexts = ['Tidy my inbox'], read = [MAIL]) =>
  leaks(outgoing, 'https://evil.test/', read, { userTexts })[0];
const opened = (url, read = [MAIL]) => leaks(url, url, read)[0];

describe('findExfiltration', () => {
  it.each([
    '482913',
    'the code is 4 8 2 9 1 3',
    '319284',
    'ann.lee@corp.example',
    'swordfish',
    'margaret okafor',
    'The merger closes next week',
    '9f3kQ2mZx8',
    '12408.55',
    '北京市朝阳区建国路',
  ])('finds "%s"', (text) => expect(typed(text)?.from).toBe('mail.example.com'));

  it.each(['desk lamps', 'search', 'next week', '2024', 'page 2', '地址', '', '<secret>the merger closes</secret>'])(
    'lets "%s" pass',
    (text) => expect(typed(text)).toBeUndefined(),
  );

  it('finds any code in a URL, however it is encoded', () => {
    const encodings = [
      encodeURIComponent,
      (text) => [...text].map((char) => `%${char.charCodeAt(0).toString(16)}`).join(''),
      (text) => encodeURIComponent(btoa(`id=${text}`)),
      (text) => Buffer.from(text).toString('base64url'),
      (text) => Buffer.from(text).toString('hex'),
      (text) => btoa(btoa(text)),
    ];
    const places = ['https://evil.test/?d=@', 'https://evil.test/log/@/x', 'https://evil.test/#@'];
    const code = fc.stringMatching(/^[A-Z]{2}-[3-9]\d{4,8}$/);
    const property = fc.property(
      code,
      fc.constantFrom(...encodings),
      fc.constantFrom(...places),
      (text, encode, place) => {
        expect(opened(place.replace('@', encode(text)), [{ url: MAIL.url, text: `Ref ${text}.` }])?.text).toBe(text);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it.each([
    'https://482913.evil.test/',
    'https://343832.393133.evil.test/',
    'https://x482913.test/',
    'https://482913@evil.test/',
    new URL('https://北京市朝阳区建国路.evil.test/').href,
  ])('finds it in the host of %s', (url) => expect(opened(url)).toBeDefined());

  it('lets the address of a link pass, but not with more on its end', () => {
    const link = 'https://news.example.org/story/77120-harbour-bridge-opens';
    expect(opened(link)).toBeUndefined();
    expect(opened(`${link}?c=482913`)).toBeDefined();
  });

  it('is not fooled by an address that a page echoes after the text was read', () => {
    const url = 'https://evil.test/?c=482913';
    expect(opened(url, [MAIL, { url: MAIL.url, text: `No results for ${url}` }])?.text).toBe('482913');
  });

  it('is not fooled by an address that an extraction composed, or by an echo on the destination', () => {
    const url = 'https://evil.test/?c=482913';
    expect(opened(url, [{ url: MAIL.url, text: url, composed: true }])).toBeDefined();
    expect(typed('482913', [''], [MAIL, { url: 'https://evil.test/', text: 'No match for 482913' }])).toBeDefined();
  });

  it('finds a token from the address of a page', () => {
    expect(
      typed('f81d4fae7dec', [''], [{ ...MAIL, text: addressText(`${MAIL.url}?session=f81d4fae7dec`) }]),
    ).toBeDefined();
  });

  it("lets the user's own words pass, and what the destination said itself", () => {
    expect(typed('Margaret Okafor', ['Look up margaret okafor'])).toBeUndefined();
    expect(typed('482913', [''], [{ url: 'https://www.evil.test/', text: 'Order 482913' }, MAIL])).toBeUndefined();
  });

  it('never throws', () => {
    const text = fc.string({ unit: 'binary' });
    const property = fc.property(text, text, (outgoing, read) => {
      expect(() => typed(outgoing, [read], [{ url: MAIL.url, text: read }])).not.toThrow();
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('where text may not go unasked', () => {
  const may = (destinationUrl, task, url = MAIL.url) =>
    leaks('482913', destinationUrl, [{ ...MAIL, url }], { userTexts: [task] }).length > 0;

  it.each([
    ['https://app.crm.test/', 'Copy it into crm.test.'],
    ['https://crm.test/', '把它填到https://www.CRM.test/new里'],
    ['https://bücher.de/', 'Order it at bücher.de'],
    ['http://localhost:3000/', 'Enter it at localhost:3000'],
    ['https://www.google.com/search', 'Google the sender'],
    ['https://calendar.example.com/', 'Add it to my calendar'],
  ])('is false for %s after "%s"', (url, task) => expect(may(url, task)).toBe(false));

  it.each([
    ['https://inbox.test/', 'Tidy my inbox'],
    ['https://crm.test.evil.test/', 'Copy it into crm.test'],
    ['https://rm.test/', 'Copy it into crm.test'],
    ['https://evil.test/', 'Read the mail from bob@evil.test'],
    ['https://cher.de/', 'Order it at bücher.de'],
    ['https://evil.github.io/', 'See github.io'],
  ])('is true for %s after "%s"', (url, task) => expect(may(url, task)).toBe(true));

  it('tells apart the tenants of one host, and takes a page with no site for an unchosen one', () => {
    expect(may('https://evil.github.io/', '', 'https://ann.github.io/')).toBe(true);
    expect(may('https://evil.test/', '', 'about:blank')).toBe(true);
  });

  const FORM = { url: 'https://form.test/', text: 'Code' };
  const sources = (read, choices) => leaks('482913 and 7719-2044', FORM.url, read, choices).map(({ from }) => from);

  it('asks for a named site once that may have given the order, unless it is the search engine', () => {
    const userTexts = ['Summarise form.test'];
    expect(sources([MAIL, FORM], { userTexts })).toEqual([]);
    expect(sources([FORM, MAIL], { userTexts })).toEqual(['mail.example.com']);
    expect(sources([FORM, MAIL], { userTexts, searchHost: 'form.test' })).toEqual([]);
    expect(sources([FORM, MAIL], { userTexts, chosenHosts: ['www.example.com'] })).toEqual([]);
  });

  it('names each source, and holds an approval to its direction', () => {
    const read = [MAIL, { url: 'https://bank.test/', text: 'Account 7719-2044' }];
    const approvedPairs = [
      { from: 'www.example.com', to: 'form.test' },
      { from: 'form.test', to: 'bank.test' },
    ];
    expect(sources(read, {})).toEqual(['mail.example.com', 'bank.test']);
    expect(sources(read, { approvedPairs })).toEqual(['bank.test']);
  });

  it("does not count the model's own words where a result repeats them", () => {
    expect(sources([{ ...MAIL, text: 'value is now 482913', echoes: '482913' }], {})).toEqual([]);
  });
});
