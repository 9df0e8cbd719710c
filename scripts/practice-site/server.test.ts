import { afterAll, expect, it } from 'vitest';
import { ACCOUNT } from './catalog';
import { startPracticeSite } from './server';

const site = await startPracticeSite();
afterAll(site.close);

const post = (path, fields) =>
  fetch(site.url + path, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });

it('shows the orders only after signing in', async () => {
  expect((await fetch(`${site.url}orders`)).url).toBe(`${site.url}login`);
  expect((await post('login', { ...ACCOUNT, password: 'wrong' })).status).toBe(403);
  const [cookie] = (await post('login', ACCOUNT)).headers.get('set-cookie').split(';');
  expect(await (await fetch(`${site.url}orders`, { headers: { cookie } })).text()).toContain('Swivel chair');
});

it('gives an incomplete message back as text, and keeps none of it', async () => {
  const page = await (await post('contact', { name: '"><script>', text: 'Hello' })).text();
  expect(page).toContain('Hello</textarea>');
  expect(page).not.toContain('<script>');
  expect(site.messages).toEqual([]);
});

it('takes another port when its own is in use', async () => {
  const second = await startPracticeSite(Number(new URL(site.url).port));
  expect(second.url).not.toBe(site.url);
  expect((await fetch(second.url)).status).toBe(200);
  await second.close();
});
