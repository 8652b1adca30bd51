import { failureOf } from '../../archive/damage.js';
import { distinct, groupsOf } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { joined } from '../../base/wording.js';
import { moduleName } from '../../format/module-names.js';
import { datesView, scopeText } from '../../views/portal/register-view.js';
import { registerPage } from '../answers/register.js';
import type { Route } from '../route.js';
import { filled, page, pagerView } from './page.js';

const FILTERS = ['entity', 'module', 'from', 'to'] as const;
const BUNDLES_A_PAGE = 50;

/** A folder is named like its entity or module, unless the name is so unusual that it holds a hash. */
const suggestions = (folders: string[]) => distinct(folders.filter((name) => !name.includes('--'))).sort(compareText);

export const REGISTER_PAGE: Route = {
  path: '/',
  optional: [...FILTERS, 'cursor'],
  async answer({ archive, given, person, scope }) {
    const paging = { cursor: given.maybe('cursor'), limit: BUNDLES_A_PAGE };
    const { entries, problems, folders, next } = await registerPage(archive, given, paging);
    const form = filled(given, FILTERS);
    const byEntity = [...groupsOf(entries, ({ info }) => info.series.entity)];
    const content = await page(
      'register',
      { title: 'Register', person, tab: 'Register' },
      {
        form,
        problems,
        filtered: joined(FILTERS.map((name) => form[name] && `${name} ${form[name]}`)),
        entityNames: suggestions(folders.map(({ entity }) => entity)),
        modules: suggestions(folders.map(({ module }) => module)).map((code) => ({ code, name: moduleName(code) })),
        entities: byEntity.map(([entity, own]) => ({ entity, dates: datesView(own) })),
        pager: pagerView(given, next, '/', form),
        scope: scopeText(scope),
      },
    );
    return { ...content, failure: failureOf(problems) };
  },
};
