import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { verifyBundle } from '../../src/bundle/verify-bundle.js';
import { rawZip } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';
import { draftOf, KEY, SERIES, sealed } from '../support/sealing.js';
import { pythonEnv } from './servers/python.js';

const filing = rawZip([{ name: 'report.csv', content: randomBytes(100_000) }]);
const files = { 'data/empty.txt': '', 'data/facts/0.jsonl': '{}\n'.repeat(500_000) };
const zip = await sealed(draftOf('prüfung 1\n', { filing, files, series: { ...SERIES, entity: 'Crédit: A/B' } }));
const folder = scratch();
execFileSync('unzip', ['-q', zip, '-d', folder]);
const [name, ...beside] = readdirSync(folder);
const run = (program: string, args: string[], cwd = join(folder, name)) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

describe('a bundle, to other tools', () => {
  it('is one folder that bagit.py calls valid', async () => {
    const bin = await pythonEnv('bagit', ['bagit==1.9.0']);
    expect(beside).toEqual([]);
    expect(run(join(bin, 'bagit.py'), ['--validate', '--quiet', '.'])).toBe('');
  });

  it('passes sha256sum and openssl', () => {
    expect(
      run('sha256sum', ['--strict', '-c', 'manifest-sha256.txt', 'tagmanifest-sha256.txt']).match(/: OK/g),
    ).toHaveLength(7);
    const check = ['-verify', KEY.publicPath, '-signature', 'seal/signature.der', 'tagmanifest-sha256.txt'];
    expect(run('openssl', ['dgst', '-sha256', ...check])).toBe('Verified OK\n');
  });

  it.each([
    ['zip', 'zip -qr "$0" "$1"'],
    ['zip without compression', 'zip -qr0 "$0" "$1"'],
    ['zip as ZIP64', 'zip -qr -fz "$0" "$1"'],
    ['zip into a pipe', 'zip -qr - "$1" | cat > "$0"'],
    ['zip from inside', 'cd "$1" && zip -qr "$0" .'],
    ['Python', 'python3 -m zipfile -c "$0" "$1"'],
  ])('verifies when zipped again by %s', async (_, command) => {
    const again = join(scratch(), 'again.zip');
    run('sh', ['-c', command, again, name], folder);
    expect(await verifyBundle(fileRanges(again), KEY.trust)).toMatchObject({ intact: true, problems: [] });
  });
});
