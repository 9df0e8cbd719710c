import { ACCOUNT, ORDERS, PRODUCTS, type Product, searchProducts, TOPICS } from './catalog';
import { type Html, html } from './html';

export interface View {
  title: string;
  body: Html;
}

export interface Message {
  name: string;
  email: string;
  topic: string;
  text: string;
  wantsCopy: boolean;
}

const dollars = (amount: number): string => `$${amount.toFixed(2)}`;
const stock = ({ inStock }: Product): string => (inStock > 0 ? `${inStock} in stock` : 'Sold out');
const alert = (problem?: string): Html => (problem ? html`<p class="problem" role="alert">${problem}</p>` : html``);

export function layout({ title, body }: View, signedIn: boolean): Html {
  const account = signedIn
    ? html`<form method="post" action="/logout"><button class="quiet">Sign out</button></form>`
    : html`<a href="/login">Sign in</a>`;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${title} · Practice Shop</title>
<link rel="stylesheet" href="/style.css">
<link rel="icon" href="data:,">
<header>
  <a class="brand" href="/">Practice Shop</a>
  <nav><a href="/search">Products</a><a href="/orders">Orders</a><a href="/contact">Contact</a>${account}</nav>
</header>
<main><h1>${title}</h1>${body}</main>
<footer>This shop runs on your own computer. Nothing here is bought or sent.</footer>
</html>`;
}

function searchForm(query: string): Html {
  return html`<form class="search" role="search" action="/search">
    <input type="search" name="q" value="${query}" aria-label="Search products" placeholder="Lamp, chair, notebook…">
    <button>Search</button>
  </form>`;
}

export function homeView(): View {
  const categories = [...new Set(PRODUCTS.map(({ category }) => category))].map(
    (name) =>
      html`<li><h2><a href="/search?q=${name}">${name}</a></h2><p>${searchProducts(name).length} products</p></li>`,
  );
  return {
    title: 'Everything for your desk',
    body: html`<p class="lead">A small shop to try Tabhand on: search it, sign in, read the orders, fill in a form.</p>
      ${searchForm('')}<ul class="cards">${categories}</ul>`,
  };
}

export function searchView(query: string): View {
  const cards = searchProducts(query).map(
    (product) => html`<li><h2><a href="/products/${product.id}">${product.name}</a></h2>
      <p class="price">${dollars(product.price)}</p><p>${stock(product)}</p></li>`,
  );
  return {
    title: query ? `Results for “${query}”` : 'All products',
    body: html`${searchForm(query)}${cards.length > 0 ? html`<ul class="cards">${cards}</ul>` : html`<p>No product matches.</p>`}`,
  };
}

export function productView(product: Product): View {
  return {
    title: product.name,
    body: html`<div class="panel"><p>${product.description}</p><p class="price">${dollars(product.price)}</p>
      <p>${stock(product)}</p><a href="/search?q=${product.category}">More in ${product.category}</a></div>`,
  };
}

export function loginView(problem?: string): View {
  return {
    title: 'Sign in',
    body: html`<form class="panel" method="post" action="/login">${alert(problem)}
      <p>The practice account is <code>${ACCOUNT.username}</code>, with the password <code>${ACCOUNT.password}</code>.</p>
      <label>Username <input name="username" autocomplete="username" required></label>
      <label>Password <input name="password" type="password" autocomplete="current-password" required></label>
      <button>Sign in</button>
    </form>`,
  };
}

export function ordersView(): View {
  const rows = ORDERS.map(
    (order) => html`<tr><th scope="row">${order.number}</th><td>${order.date}</td><td>${order.product}</td>
      <td>${order.quantity}</td><td>${dollars(order.total)}</td><td>${order.status}</td></tr>`,
  );
  const headings = ['Order', 'Date', 'Product', 'Quantity', 'Total', 'Status'].map((name) => html`<th>${name}</th>`);
  return { title: 'Your orders', body: html`<table><thead><tr>${headings}</tr></thead><tbody>${rows}</tbody></table>` };
}

export function contactView(draft: Partial<Message> = {}, problem?: string): View {
  const topics = TOPICS.map((topic) => html`<option ${topic === draft.topic ? 'selected' : ''}>${topic}</option>`);
  return {
    title: 'Contact us',
    body: html`<form class="panel" method="post" action="/contact">${alert(problem)}
      <label>Name <input name="name" value="${draft.name ?? ''}" required></label>
      <label>Email <input name="email" type="email" value="${draft.email ?? ''}" required></label>
      <label>Topic <select name="topic">${topics}</select></label>
      <label>Message <textarea name="text" rows="3" required>${draft.text ?? ''}</textarea></label>
      <label class="check"><input name="copy" type="checkbox" ${draft.wantsCopy ? 'checked' : ''}> Keep a copy for me</label>
      <button>Send message</button>
    </form>`,
  };
}

export function receivedView(message: Message, number: number): View {
  return {
    title: 'Message received',
    body: html`<div class="panel"><p role="status">Thank you, ${message.name}. Your reference is M-${number}.</p>
      <blockquote>${message.text}</blockquote><a href="/contact">Write another message</a></div>`,
  };
}

export function missingView(): View {
  return { title: 'Page not found', body: html`<p><a href="/">Back to the shop</a></p>` };
}
