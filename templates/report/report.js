// The report is whole without this. It adds the search, and puts the chosen cell at the top of its column's page.
const MOST_FOUND = 300;
const search = document.getElementById('search');
const found = document.getElementById('found');
const groups = [...document.querySelectorAll('#cells details')];
const results = document.createElement('div');
let index;
let matches = [];
let chosen;
let restore;

// One spelling for `C_01.00, r0020` and `c01.00 r20`, and for 4,250,000 and 4250000.
const plain = (text) =>
  ` ${text} `
    .toLowerCase()
    .replace(/(\d),(?=\d{3})/g, '$1')
    .replace(/\b([a-z]{1,2})[ _]?0*(\d+\.\d\d)/g, '$1$2')
    .replace(/\b([rcs])0*(\d+)\b(?!\.)/g, '$1$2')
    .replace(/[\s,;{}]+/g, ' ');

function indexRows() {
  const terms = new Map([...document.querySelectorAll('article')].map(({ id, dataset }) => [`#${id}`, dataset.terms]));
  return [...document.querySelectorAll('#cells tbody tr')].map((row) => {
    const page = terms.get(row.querySelector('a')?.getAttribute('href')) ?? '';
    const words = [...row.cells].map((cell) => cell.textContent).join(' ');
    return { row, text: plain(`${words} ${row.dataset.terms} ${page}`) };
  });
}

function tableWithRows(rows) {
  const table = document.querySelector('#cells details table');
  const copy = table.cloneNode();
  copy.append(table.tHead.cloneNode(true));
  copy.createTBody().append(...rows.map((row) => row.cloneNode(true)));
  return copy;
}

function find() {
  index ??= indexRows();
  // A row or column code must match whole: r20 is not r200.
  const words = plain(search.value)
    .split(' ')
    .filter(Boolean)
    .map((word) => (/^[rcs]\d+$/.test(word) ? ` ${word} ` : word));
  matches = words.length > 0 ? index.filter(({ text }) => words.every((word) => text.includes(word))) : [];
  for (const group of groups) group.hidden = words.length > 0;
  results.replaceChildren(
    ...(matches.length > 0 ? [tableWithRows(matches.slice(0, MOST_FOUND).map(({ row }) => row))] : []),
  );
  const count = `${matches.length.toLocaleString('en-US')} found in this list`;
  found.textContent =
    words.length === 0 ? '' : matches.length > MOST_FOUND ? `${count}; the first ${MOST_FOUND} are shown` : count;
}

function showChosen() {
  restore?.();
  restore = undefined;
  const link = chosen?.querySelector('a');
  const page = link?.hash === location.hash ? document.querySelector('article:target') : null;
  const listed = page?.querySelector('table.cells');
  if (!listed) return;
  const [table, heading] = [tableWithRows([chosen]), page.querySelector('h2')];
  const name = heading.textContent;
  heading.textContent = link.textContent;
  listed.replaceWith(table);
  page.classList.add('chosen');
  restore = () => {
    heading.textContent = name;
    table.replaceWith(listed);
    page.classList.remove('chosen');
  };
}

document.getElementById('finder').hidden = groups.length === 0;
document.getElementById('cells').append(results);
document.getElementById('cells').addEventListener('click', ({ target }) => {
  chosen = target.closest('a')?.closest('tr') ?? chosen;
});
search.addEventListener('input', find);
search.addEventListener('keydown', ({ key }) => {
  if (key === 'Enter' && matches.length === 1) results.querySelector('a')?.click();
});
addEventListener('hashchange', showChosen);
