// One pass of the product's ZIP reader and CSV parser that keeps nothing. It prints the number of facts.
import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import { parse } from 'csv-parse';
import yauzl from 'yauzl';

const zip = await promisify(yauzl.open)(process.argv[2], { lazyEntries: true });
let facts = 0;
function count([datapoint]) {
  if (datapoint.startsWith('dp')) facts++;
}
zip.on('entry', async (entry) => {
  if (entry.fileName.endsWith('.csv')) {
    const bytes = await promisify(zip.openReadStream).call(zip, entry);
    await finished(bytes.pipe(parse()).on('data', count));
  }
  zip.readEntry();
});
zip.on('end', () => console.log(facts)).readEntry();
