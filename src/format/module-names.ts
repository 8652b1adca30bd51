const MODULE_NAMES = new Map([
  ['corep_of', 'Own funds'],
  ['corep_lr', 'Leverage ratio'],
  ['corep_lcr_da', 'Liquidity coverage'],
  ['corep_lcr', 'Liquidity coverage'],
  ['corep_le', 'Large exposures'],
  ['corep_alm', 'Additional liquidity monitoring'],
  ['corep_nsfr', 'Net stable funding'],
  ['corep_frtb', 'Market risk (FRTB)'],
  ['finrep9', 'Financial reporting (IFRS 9)'],
  ['ae', 'Asset encumbrance'],
  ['dora', 'Register of information (DORA)'],
]);

/** "Own funds" of `corep_of`, or null for a module that is not known. Older releases add the scope to the code. */
export function moduleName(module: string): string | null {
  return MODULE_NAMES.get(module.toLowerCase().replace(/_(con|ind)$/, '')) ?? null;
}

/** "Own funds (corep_of)", or the code alone for a module that is not known. */
export function moduleText(module: string): string {
  const name = moduleName(module);
  return name ? `${name} (${module})` : module;
}
