// The lists that the content script needs. It imports no other file of lists, to stay small.
import { wordList } from './word-list';

/** The text of a spinner or a toast that says only that the page is working. */
export const BUSY_MESSAGE = wordList({
  en: '^\\W*(loading|please wait|searching|fetching|processing|saving)[^!]{0,30}$',
  zh: '^\\W*(正在|加载中|请稍)[^!]{0,30}$',
});

/** In a field's name or attributes: typing may bring up suggestions. */
export const SUGGESTING_FIELD = wordList({
  en: '-search-, -filter-, -find-, -query-, -suggest-, -lookup-, -typeahead-, -auto-?complete-, ^q$',
  zh: '搜, 查, 筛',
});

/** In a field's name or attributes: its value must be masked. */
export const SENSITIVE_FIELD = wordList({
  en: `-pass ?(word|wd|code|phrase)-, pwd, pin, t?otp, [2m]fa, cv[vc]2?, csc, -card ?num-, -card ?no, cc ?num-, cc ?no,
    -(credit|debit) card$, -one time-, -(security|verification|auth\\w*|sms|recovery|backup|digit) code-`,
  zh: '密码, 密碼, 口令, 验证码, 驗證碼, 校验码, 动态码, 安全码, 卡号, 卡號',
});

/** In the name of a hidden field: its value would let someone act as the user. */
export const TOKEN_FIELD = wordList({ en: '-token-, -nonce-, -[cx]srf-, -secret-, -session-, -signature-, api ?key' });

/** The whole name of a control that may lead to more of a list. */
export const MORE_ROWS = wordList({
  en: '^\\W*(next( page| \\d+)?|older( \\w+)?|(load|show|view|see) (\\d+ )?more( \\w+)?|more results)\\W*$, ^[>›»→]+$',
  de: '^\\W*(weiter|nächste( seite)?|mehr (laden|anzeigen))\\W*$',
  fr: '^\\W*((page )?suivante?|(voir|afficher|charger) plus)\\W*$',
  es: '^\\W*((página )?siguiente|(ver|cargar|mostrar) más)\\W*$',
  zh: '下一?页, 下一頁, (加载|查看|显示)更多',
  ja: '次へ, 次のページ, もっと見る',
});

/** After a number: it counts the rows of a list. */
export const ROW_NOUN = wordList({
  en: '^(results|items|rows|records|entries|matches|total|in total)',
  de: '^(ergebnisse|einträge|elemente|treffer|datensätze)',
  fr: '^(résultats|éléments|lignes)',
  es: '^(resultados|elementos|registros)',
  zh: '^(条|个?项目|个结果|行)',
  ja: '^件',
});
