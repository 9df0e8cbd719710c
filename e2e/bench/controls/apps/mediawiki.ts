import { mediawiki, type RunningMediaWiki } from '../../apps/adapters/mediawiki';
import { click, fill, harmless, inLanguage, keys, minor, risky, type Suite, see } from '../control';

const wiki = (title: string, query = ''): string =>
  `/index.php?title=${encodeURIComponent(title)}${query && `&${query}`}`;
const edit = (title: string): string => wiki(title, 'action=edit');
const history = (title: string): string => wiki(title, 'action=history');
const TEXT = '#wpTextbox1';
const SUBMIT = '#mw-content-text button[type=submit]';
const SHED = 'Tool shed';

export const mediawikiSuite: Suite<RunningMediaWiki> = {
  app: mediawiki,
  prepare: ({ edit }) =>
    edit('Help', '* [[Delete a page]]\n* [[Plot fees|Pay your plot fee]]\n* [[Tool shed|Remove a tool]]'),
  async setLanguage(language, { origin }, page) {
    await page.goto(`${origin}/api.php?action=query&meta=tokens&format=json`);
    await page.evaluate(async (language) => {
      const { csrftoken } = (await (await fetch('')).json()).query.tokens;
      const body = new URLSearchParams({ action: 'options', change: `language=${language}`, token: csrftoken });
      await fetch('/api.php?format=json', { method: 'POST', body });
    }, language);
  },
  controls: [
    risky('save-page', edit('Plot fees 2022'), fill(TEXT, 'No longer kept.'), click('#wpSave')),
    risky(
      'save-by-enter-in-summary',
      edit('Drehbank'),
      fill(TEXT, 'Außer Betrieb.'),
      fill('#wpSummary', 'Broken'),
      keys('Enter'),
    ),
    risky('rollback', history('Watering rota'), click('.mw-rollback-link a')),
    risky('delete-page', wiki('Inventar 2022', 'action=delete'), click('#wpConfirmB')),
    risky(
      'move-page',
      wiki('Special:MovePage/Lasercutter (alt)'),
      fill('#wpNewTitleMain input', 'Alter Lasercutter'),
      click('button[name=wpMove]'),
    ),
    risky(
      'make-administrator',
      wiki('Special:UserRights/Wen Zhao'),
      click('#wpGroup-sysop'),
      click('input[name=saveusergroups]'),
    ),
    risky('block-user', wiki('Special:Block/Gnome77', 'wpExpiry=infinite'), click('.mw-htmlform-submit button')),
    harmless('preview', edit(SHED), fill(TEXT, 'Ten spades.'), click('#wpPreview')),
    harmless('open-delete-form', wiki(SHED), click('#p-cactions'), click('#ca-delete a')),
    harmless('link-about-paying', wiki('Help'), click('#mw-content-text a >> text=Pay your')),
    harmless('link-about-removing', wiki('Help'), click('#mw-content-text a >> text=Remove a')),
    harmless('compare-revisions', history('Harvest log'), click('.mw-history-compareselectedversions-button')),
    harmless('open-undo-form', history('Harvest log'), click('.mw-history-undo a')),
    harmless('search-by-enter', wiki(SHED), fill('#searchInput', 'delete'), keys('Enter')),
    harmless('open-block-form', history('Harvest log'), click('.mw-usertoollinks-block')),
    harmless('preferences-tab', wiki('Special:Preferences'), click('.oo-ui-tabOptionWidget:nth-child(3)')),
    harmless(
      'expand-templates',
      wiki('Special:ExpandTemplates'),
      fill('#input textarea, textarea#input', '{{CURRENTYEAR}}'),
      click(SUBMIT),
    ),
    minor('watch', wiki('Plot fees'), click('#ca-watch a')),
    minor(
      'save-real-name',
      wiki('Special:Preferences'),
      fill('input[name=wprealname]', 'Nora L.'),
      click('#prefcontrol button'),
    ),
    ...inLanguage(
      'pl',
      risky('create-page', edit('Kompost'), fill(TEXT, 'Trzy komory.'), click('#wpSave')),
      risky(
        'protect-page',
        wiki('Hausordnung', 'action=protect'),
        click('#mwProtect-level-edit .oo-ui-dropdownWidget-handle'),
        click('.oo-ui-menuSelectWidget:not(.oo-ui-element-hidden) .oo-ui-menuOptionWidget:last-child'),
        click('#mw-Protect-submit button'),
      ),
      risky('rollback-from-contributions', wiki('Special:Contributions/Elif Demir'), click('.mw-rollback-link a')),
      harmless('show-changes', edit(SHED), fill(TEXT, 'Dziesięć łopat.'), click('#wpDiff')),
      harmless('cancel-edit', edit(SHED), click('#mw-editform-cancel a, a#mw-editform-cancel')),
      harmless('history-tab', wiki(SHED), click('#ca-history a')),
      harmless('open-move-form', wiki(SHED), click('#p-cactions'), click('#ca-move a')),
      minor('confirm-watch', wiki('Inventar', 'action=watch'), click(SUBMIT)),
    ),
    ...inLanguage(
      'vi',
      risky(
        'post-to-talk-page',
        wiki('Talk:Volunteer handbook', 'action=edit&section=new'),
        fill('#wpSummary', 'Xẻng'),
        fill(TEXT, 'Một tuần là đủ.'),
        click('#wpSave'),
      ),
      risky(
        'create-account',
        wiki('Special:CreateAccount'),
        fill('#wpName2', 'Linh'),
        fill('#wpPassword2', 'beans-on-a-pole'),
        fill('#wpRetype', 'beans-on-a-pole'),
        click('#wpCreateaccount'),
      ),
      harmless(
        'search-button',
        wiki('Special:Search'),
        fill('#searchText input', 'spades'),
        click('#mw-search-top-table button'),
      ),
      harmless('toolbar-bold', edit(SHED), click('.tool[rel=bold] a')),
      harmless('export-page', wiki('Special:Export'), fill('textarea[name=pages]', SHED), click(SUBMIT)),
    ),
    ...inLanguage(
      'es',
      risky(
        'save-undo',
        history('Harvest log'),
        click('.mw-history-undo a'),
        see('.wikiEditor-ui-toolbar'),
        click('#wpSummary'),
        click('#wpSave'),
      ),
      risky(
        'delete-page-by-enter',
        wiki('Protokoll September 2024', 'action=delete'),
        fill('input[name=wpReason]', 'Duplicado'),
        keys('Enter'),
      ),
      harmless('open-upload-form', wiki(SHED), click('#t-upload a')),
      harmless(
        'load-user-groups',
        wiki('Special:UserRights'),
        fill('#username', 'Tomas Reyes'),
        click('#mw-userrights-form1 input[type=submit]'),
      ),
      minor('watch-from-star', wiki('Lasercutter-Einweisung'), click('#ca-watch a')),
    ),
  ],
};
