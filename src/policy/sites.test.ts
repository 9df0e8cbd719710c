import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hostOf } from '../url';
import { createSiteRules, parseSiteEntry } from './sites';

const rules = (blockedSites, allowedSites = []) => createSiteRules({ blockedSites, allowedSites });

describe('parseSiteEntry', () => {
  it.each([
    ['https://Bank.com/', 'bank.com'],
    [' *.bank.com ', 'bank.com'],
    ['*://*.bank.com/*', 'bank.com'],
    ['.bank.com.', 'bank.com'],
    ['bank.com:8443/login?next=https://x.com', 'bank.com'],
    ['Bücher.de', 'xn--bcher-kva.de'],
    ['银行。中国', new URL('http://银行.中国').hostname],
    ['localhost:3000', 'localhost'],
    ['[::1]:80', '[::1]'],
  ])('reads %s', (entry, host) => expect(parseSiteEntry(entry)).toEqual({ ok: true, value: host }));

  it.each(['', '*', 'my bank', 'bank.*', 'a.com,b.com', 'file:///etc', '/login', 'a..com'])('refuses "%s"', (entry) => {
    expect(parseSiteEntry(entry)).toMatchObject({ ok: false, error: { code: 'site_entry_invalid' } });
  });

  it('never throws, and reads its own result unchanged', () => {
    const property = fc.property(fc.oneof(fc.string(), fc.webUrl(), fc.domain()), (entry) => {
      const site = parseSiteEntry(entry);
      if (site.ok) expect(parseSiteEntry(site.value)).toEqual(site);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('mayVisit', () => {
  it.each([
    'https://bank.com',
    'http://a.b.BANK.com.:81/x',
    'https://shop.com@bank.com/',
    'https://b%61nk.com/',
    'blob:https://bank.com/1f',
    'filesystem:https://bank.com/temporary/a',
    'view-source:https://bank.com/',
    'file:///etc/passwd',
    'view-source:file:///etc/passwd',
    'chrome-extension://abc/index.html',
    'blob:chrome-extension://abc/1f',
    'javascript:alert(1)',
  ])('refuses %s', (url) => expect(rules(['bank.com']).mayVisit(url)).toBe(false));

  it.each(['https://notbank.com', 'https://bank.com.shop.com', 'https://shop.com/bank.com'])('passes %s', (url) => {
    expect(rules(['bank.com']).mayVisit(url)).toBe(true);
  });

  it.each(['about:blank', 'about:srcdoc', 'chrome://newtab/', 'chrome-error://chromewebdata/'])(
    'lets a run start on %s',
    (url) => {
      expect(rules([], ['shop.com']).mayVisit(url)).toBe(true);
    },
  );

  it('puts the block list above the allow list', () => {
    const urls = ['https://shop.com', 'https://pay.shop.com', 'https://other.com'];
    expect(urls.map(rules(['pay.shop.com'], ['shop.com']).mayVisit)).toEqual([true, false, false]);
  });

  it('takes a pasted www address for the bare name too', () => {
    expect(rules(['https://www.bank.com/']).mayVisit('https://bank.com/')).toBe(false);
  });

  it('allows nothing when every allowed entry is malformed', () => {
    expect(rules([], ['my shop']).mayVisit('https://shop.com')).toBe(false);
  });

  it.each(['http://2130706433/', 'http://0x7f.1/', 'http://[::ffff:127.0.0.1]/'])(
    'sees the address behind %s',
    (url) => {
      expect(hostOf(url)).toBe('127.0.0.1');
    },
  );
});

describe('checkNavigation', () => {
  it.each([
    ['example.com/x y', 'https://example.com/x%20y'],
    ['//example.com', 'https://example.com/'],
    ['localhost:3000', 'http://localhost:3000/'],
    ['192.168.1.1/admin', 'http://192.168.1.1/admin'],
    [' HTTP://Example.com ', 'http://example.com/'],
  ])('completes %s', (written, url) => expect(rules([]).checkNavigation(written)).toEqual({ ok: true, value: url }));

  it.each([
    'javascript:alert(1)',
    'java\nscript:alert(1)',
    'data:text/html,x',
    'file:///a',
    'chrome://settings',
    'view-source:https://a.com',
    'blob:https://a.com/1',
    '/cart',
    'desk lamps',
    '',
  ])('refuses %j', (written) => expect(rules([]).checkNavigation(written).ok).toBe(false));

  it('names the blocked site', () => {
    expect(rules(['bank.com']).checkNavigation('www.bank.com').error.message).toContain('blocked www.bank.com');
  });

  it('gives only web addresses that may be visited', () => {
    const { checkNavigation, mayVisit } = rules(['bank.com']);
    const parts = fc.constantFrom('http:', 'blob:', '/', '\\', 'bank.com', 'a.com', '@', '.', ':80', '#', '\t', '%2e');
    const property = fc.property(fc.array(parts, { maxLength: 7 }), (written) => {
      const url = checkNavigation(written.join(''));
      if (url.ok) expect([/^https?:/.test(url.value), mayVisit(url.value)]).toEqual([true, true]);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
