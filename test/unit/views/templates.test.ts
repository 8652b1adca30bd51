import { expect, it } from 'vitest';
import { loadTemplate } from '../../../src/views/templates.js';

it('spells out a right-to-left override in what a page shows, and keeps Hebrew and hidden fields', async () => {
  const frame = { title: 'Sign in', style: '', person: null, nav: [] };
  const view = { frame, href: null, fault: 'בנק \u202e1250\u2067', to: '/\u202e' };
  const page = (await loadTemplate('portal/sign-in'))(view);
  expect(page).toContain('בנק [U+202E]1250[U+2067]');
  expect(page).toContain('name="to" value="/\u202e"');
});
