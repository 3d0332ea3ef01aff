// The least that reading a directory can cost in Node: parsing its JSON, and finding the lines of the rest.
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const [directory] = process.argv.slice(2);
const paths = readdirSync(directory, { recursive: true }).map((name) => join(directory, name));
for (const path of paths.filter((path) => statSync(path).isFile())) {
  if (/\.json$|\.tfstate/.test(path)) JSON.parse(readFileSync(path, 'utf8'));
  else for await (const text of createReadStream(path, { encoding: 'utf8', highWaterMark: 2 ** 20 })) text.split('\n');
}
