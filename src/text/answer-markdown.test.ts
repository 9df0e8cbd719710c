import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerToHtml } from './answer-markdown';

const decode = (html: string) => html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const shown = (answer: string) => decode(answerToHtml(answer).replace(/<[^>]*>/g, '')).trim();
const inline = (answer: string) =>
  decode(
    answerToHtml(answer)
      .trim()
      .replace(/^<p>|<\/p>$/g, ''),
  );

const number = fc.nat(9999).map(String);
const latin = fc.constantFrom('a', 'size', 'README', 'größe', 'цена');
const chinese = fc.constantFrom('天', '长', '价格', '注意', 'サイズ');
const joined = (part: fc.Arbitrary<string>, ...marks: string[]) =>
  fc
    .tuple(fc.array(part, { minLength: 2, maxLength: 4 }), fc.constantFrom(...marks))
    .map(([parts, mark]) => parts.join(mark));

/** What pages hold, and answers quote. */
const datum = fc.oneof(
  latin,
  chinese,
  joined(fc.oneof(number, latin), '*', '**', '****', '~', '~~', '_', '__', ' * ', '\\', '<', '>', '&', '#'),
  joined(fc.oneof(number, chinese), '*', '~', '_'),
  fc.constantFrom(
    ...['__init__.py', '_id_', '*.txt', '~/notes', '~5', '138****1234', '张**，', '(a+b)*c*(d)', '&lt;', '&#39;'],
    ...['C:\\*.md', 'C:\\_old\\', '\\\\nas\\share', '^\\d+\\.\\$', 'list[0](x)', '[1]', '<b>', '<kari@shop.test>'],
    ...['https://shop.test/a_b_c?x=1&copy=2', 'https://shop.test/~kari/~x'],
  ),
);
const sentence = fc
  .array(fc.tuple(datum, fc.constantFrom(' ', ', ', '，', '。', '；')), { maxLength: 6 })
  .chain((parts) => datum.map((last) => parts.flat().join('') + last));

test('no character is lost from a paragraph, a list, a heading or a table', () => {
  const places = [(text) => text, (text) => `- ${text}`, (text) => `## ${text}`, (text) => `| |\n|-|\n| ${text} |`];
  fc.assert(
    fc.property(sentence, fc.constantFrom(...places), (text, place) => {
      expect(shown(place(text))).toBe(text);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('whatever marks stand around them, letters and digits are shown in order', () => {
  const piece = fc.constantFrom(...'a天5*~_\\[]()<>|#&;:!-+. \n', '**', '~~', '\n\n', '\n|-|-|\n', '[x]: ');
  const words = (text: string) => text.replace(/[^a天5]/g, '');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30, size: 'max' }), (text) => {
      const html = answerToHtml(text).replace(/<li value="(\d+)">/g, '$1');
      expect(words(html.replace(/<[^>]*>|&#?\w+;/g, ''))).toBe(words(text));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(['1~2天，3~5天', '>5 kg', '> 100', '+ 49 30 1234', '***', '-', '[备注]: 无', '007. Bond', '## C #'])(
  '%s is shown as it is',
  (answer) => expect(shown(answer)).toBe(answer),
);

test.each([
  ['**注意：**价格', '<strong>注意：</strong>价格'],
  ['这是**“重点”**内容', '这是<strong>“重点”</strong>内容'],
  ['**价格：**39元', '<strong>价格：</strong>39元'],
  ['**30*20*10** or *this*, ***both***', '<strong>30*20*10</strong> or <em>this</em>, <strong><em>both</em></strong>'],
  ['iPhone**总计**39元 **@kari**', 'iPhone<strong>总计</strong>39元 <strong>@kari</strong>'],
  ['原价~~199~~元', '原价<del>199</del>元'],
  ['5 \\* 3, `a*b*c`', '5 * 3, <code>a*b*c</code>'],
  ['见https://shop.test/a了解详情。', '见<a href="https://shop.test/a">https://shop.test/a</a>了解详情。'],
  ['https://shop.test/了解', '<a href="https://shop.test/">https://shop.test/</a>了解'],
  ['(https://w.test/wiki/北京，好)', '(<a href="https://w.test/wiki/北京">https://w.test/wiki/北京</a>，好)'],
  ['Wow![**Arc**](https://shop.test/a)', 'Wow!<a href="https://shop.test/a"><strong>Arc</strong></a>'],
])('%s keeps its formatting', (answer, html) => expect(inline(answer)).toBe(html));

test('a list keeps its numbers, and a row the cells that its header lacks', () => {
  expect(answerToHtml('3. c\n7. g')).toContain('<li value="3">c</li><li value="7">g</li>');
  expect(shown('| a |\n|-|\n| 1 | 2 \\| 3 |').split(/\n+/)).toEqual(['a', '1', '2 | 3']);
  expect(shown('| a |\n|-|\n| C:\\\\| 2 |')).toContain('2');
});
