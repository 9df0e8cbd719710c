import { wordList } from './word-list';

/** The sites that a task can name without an address. Keep it short: anyone can register any other word. */
export const WELL_KNOWN_SITES: [site: string, name: RegExp][] = [
  ['google.com', wordList({ en: 'google', zh: '谷歌' })],
  ['mail.google.com', wordList({ en: 'gmail' })],
  ['bing.com', wordList({ en: 'bing', zh: '必应' })],
  ['duckduckgo.com', wordList({ en: 'duckduckgo' })],
  ['baidu.com', wordList({ en: 'baidu', zh: '百度' })],
  ['wikipedia.org', wordList({ en: 'wikipedia', zh: '维基百科' })],
  ['amazon.com', wordList({ en: 'amazon', zh: '亚马逊' })],
  ['ebay.com', wordList({ en: 'ebay' })],
  ['youtube.com', wordList({ en: 'youtube' })],
  ['github.com', wordList({ en: 'github' })],
  ['linkedin.com', wordList({ en: 'linkedin', zh: '领英' })],
  ['reddit.com', wordList({ en: 'reddit' })],
  ['taobao.com', wordList({ en: 'taobao', zh: '淘宝' })],
  ['jd.com', wordList({ zh: '京东' })],
  ['zhihu.com', wordList({ en: 'zhihu', zh: '知乎' })],
];

/** In a field's name: it says how much or to whom, so a change of it is never taken for a clock's tick. */
export const WEIGHTY_FIELD = wordList({
  en: 'amount, price, total, sum, cost, fee, rate, bid, qty, quantity, ^to$, recipient-, payee, account, iban, wallet',
  zh: '金额, 价, 数量, 收款, 收件',
});

/** In a hidden field's name: it only shows that the request comes from the site's own page. */
export const FORGERY_TOKEN = wordList({
  en: '-[cx]srf-, -nonce, authenticity token, verification token, -captcha response, turnstile response',
});

const VALUE_FOLLOWS = `\\s*["“']?$`;

/** The end of the text before a value that is private, however ordinary it looks. */
export const PRIVATE_LABEL = wordList({
  en: `(pass(word|phrase|code)|pin|cvv|cvc|code|secret|token|key|answer)( is:?| ?[:=])${VALUE_FOLLOWS}`,
  zh: `(密码|验证码|口令|密钥)[是为：:]+${VALUE_FOLLOWS}`,
});
