/* global document */
const input = document.querySelector('.search input');
const results = document.querySelector('.results');

// The search and its index are fetched on first use.
let loading;
const loadSearch = () => (loading ??= import('./search.js').then((module) => module.loadSearch()));

async function showResults() {
  const query = input.value.trim();
  const found = await loadSearch().then(
    (search) => search(query),
    () => {
      loading = undefined;
      return ['The search could not be loaded.'];
    },
  );
  if (query !== input.value.trim()) return;
  results.replaceChildren(...found);
  results.hidden = query === '';
}

input.addEventListener('focus', showResults);
input.addEventListener('input', showResults);
input.parentElement.addEventListener('keydown', (event) => {
  const stops = [input, ...results.querySelectorAll('a')];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  } else if (event.key === 'Enter' && event.target === input) stops[1]?.click();
  else if (event.key === 'Escape') {
    results.hidden = true;
    event.target.blur();
  }
});
document.addEventListener('click', ({ target }) => {
  if (target !== input) results.hidden = true;
});
document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === input) return;
  event.preventDefault();
  input.select();
  input.focus();
});

const menu = document.querySelector('.menu');
menu?.addEventListener('click', () =>
  menu.setAttribute('aria-expanded', menu.getAttribute('aria-expanded') !== 'true'),
);

const current = document.querySelector('.chapters [aria-current]');
if (current) current.closest('nav').scrollTop = current.offsetTop - 240;

// Only a secure page has a clipboard.
for (const block of navigator.clipboard ? document.querySelectorAll('.code') : []) {
  const button = Object.assign(document.createElement('button'), { textContent: 'Copy' });
  button.addEventListener('click', async () => {
    await navigator.clipboard.writeText(block.firstChild.textContent);
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  });
  block.append(button);
}

document.body.dataset.state = 'ready';
