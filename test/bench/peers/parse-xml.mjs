// One pass of the product's XML parser that keeps nothing. It prints the number of metric facts.
import { createReadStream } from 'node:fs';
import { SaxesParser } from 'saxes';

const parser = new SaxesParser({ xmlns: true });
let facts = 0;
parser.on('opentag', (tag) => {
  if (tag.local === 'qMET') facts++;
});
for await (const chunk of createReadStream(process.argv[2], 'utf8')) parser.write(chunk);
parser.close();
console.log(facts);
