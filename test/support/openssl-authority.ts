import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './scratch.js';

const USES = {
  ca: 'basicConstraints=critical,CA:TRUE\nkeyUsage=critical,keyCertSign,cRLSign\n',
  stamps: 'extendedKeyUsage=critical,timeStamping\nkeyUsage=critical,digitalSignature\n',
  web: 'extendedKeyUsage=critical,serverAuth\n',
};

interface Issue {
  /** Self-signed without one. */
  by?: string;
  use: keyof typeof USES;
  days?: number;
  rsa?: boolean;
  /** Certifies the key and name of an earlier certificate again. */
  as?: string;
}

/** Test certificates and an RFC 3161 authority, all made by the `openssl` command. */
export function opensslAuthority() {
  const folder = scratch({ ...USES, serial: '01\n' });
  const openssl = (args: string, input?: Uint8Array) =>
    execFileSync('openssl', args.split(' '), { cwd: folder, input, stdio: 'pipe' });
  const pem = (name: string) => join(folder, `${name}.pem`);
  return {
    folder,
    openssl,
    pem,
    issue(name: string, { by, use, days = 30, rsa, as }: Issue): void {
      const key = rsa ? 'rsa:2048' : 'ec -pkeyopt ec_paramgen_curve:P-256';
      if (!as) openssl(`req -new -newkey ${key} -nodes -keyout ${name}.key -out ${name}.csr -subj /CN=${name}`);
      const signer = by ? `-CA ${by}.pem -CAkey ${by}.key` : `-key ${name}.key`;
      openssl(`x509 -req -in ${as ?? name}.csr ${signer} -days ${days} -extfile ${use} -out ${name}.pem`);
    },
    reply(
      query: Buffer,
      signer: string,
      { carried = [] as string[], digest = 'sha256', naming = 'sha256' } = {},
    ): Buffer {
      const settings = `default_policy=1.2.3.4.1\ndigests=sha256\nsigner_digest=${digest}\ness_cert_id_alg=${naming}\n`;
      const config = `[tsa]\ndefault_tsa=t\n[t]\nserial=serial\nsigner_cert=${signer}.pem\nsigner_key=${signer}.key\n`;
      const chain = carried.map((name) => readFileSync(pem(name))).join('');
      const files = scratch({ config: config + settings, query, chain });
      return openssl(`ts -reply -config ${files}/config -queryfile ${files}/query${chain && ` -chain ${files}/chain`}`);
    },
  };
}
