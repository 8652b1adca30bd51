import axe from 'axe-core';
import { type Browser, chromium as driver, type Page } from 'playwright-core';
import { debianProgram } from './debian.js';

const QUIET = [
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  '--no-pings',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/** Debian's Chromium, headless, which can reach nothing but loopback. Close it when done. */
export async function chromium(): Promise<Browser> {
  const executablePath = await debianProgram('chromium', ['chromium', 'fonts-liberation']);
  return driver.launch({ executablePath, args: QUIET });
}

/** The serious and critical faults that axe finds, each with its first places. The page must have scripts on. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  // Evaluated through the debugger, so the page's content security policy stays in force.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map(({ html }) => html)}`);
}
