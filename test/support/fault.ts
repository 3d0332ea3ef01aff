/** What a test may put into the small failed run that `faultFiles` makes. */
export interface Planted {
  /** Part of a value on the fault line, and so of the plan, the states and the error. */
  value?: string;
  /** The victim's instance key. */
  key?: string;
  /** Further attributes of the origin, in both states. */
  attributes?: Record<string, unknown>;
  sensitive?: string[];
  /** Further text in the origin's block. */
  body?: string;
  victims?: number;
}

const hcl = (text: string) => JSON.stringify(text).replace(/([$%])\{/g, '$1$1{');
const PROVIDER = 'example/shop';

/** A missed unknown: `shop_page.home.revision` is planned as 1 and becomes 2, and `shop_cache.edge` reads it. */
export function faultFiles({
  value = 'page',
  key = 'eu',
  attributes = {},
  sensitive = [],
  body = '',
  victims = 1,
}: Planted = {}) {
  const keys = Array.from({ length: victims }, (_, index) => (index === 0 ? key : `${key}-${index}`));
  const page = (title: string, revision: string) => ({ id: 'home', title, revision, ...attributes });
  const cache = { id: 'edge', ttl: 60, stamp: `${value} 1` };
  const resource = (type: string, name: string, instances: object[]) => ({
    mode: 'managed',
    type,
    name,
    provider: `provider["${PROVIDER}"]`,
    instances,
  });
  const state = (serial: number, stored: object) =>
    JSON.stringify({
      version: 4,
      terraform_version: '1.5.7',
      serial,
      lineage: 'shop',
      resources: [
        resource('shop_page', 'home', [
          { attributes: stored, sensitive_attributes: sensitive.map((name) => [{ type: 'get_attr', value: name }]) },
        ]),
        resource(
          'shop_cache',
          'edge',
          keys.map((index_key) => ({ index_key, attributes: cache })),
        ),
      ],
    });
  const update = (address: string, before: object, after: object) => ({
    address,
    mode: 'managed',
    provider_name: PROVIDER,
    change: { actions: ['update'], before, after, after_unknown: {} },
  });
  const errors = keys.map(
    (key) => `
Error: Provider produced inconsistent final plan

When expanding the plan for shop_cache.edge[${JSON.stringify(key)}] to include new values learned so far during apply, provider "${PROVIDER}" produced an invalid new value for .stamp: was cty.StringVal(${JSON.stringify(`${value} 1`)}), but now cty.StringVal(${JSON.stringify(`${value} 2`)}).

This is a bug in the provider, which should be reported in the provider's own issue tracker.
`,
  );
  return {
    'main.tf': `resource "shop_page" "home" {
  title = "New"
${body}
}

resource "shop_cache" "edge" {
  for_each = toset([${keys.map(hcl).join(', ')}])
  ttl      = 30
  stamp    = ${hcl(value).slice(0, -1)} \${shop_page.home.revision}"
}
`,
    'terraform.tfstate.backup': state(1, page('Old', '1')),
    'terraform.tfstate': state(2, page('New', '2')),
    'plan.json': JSON.stringify({
      format_version: '1.2',
      terraform_version: '1.5.7',
      planned_values: {},
      resource_changes: [
        { ...update('shop_page.home', page('Old', '1'), page('New', '1')), type: 'shop_page', name: 'home' },
        ...keys.map((index) => ({
          ...update(`shop_cache.edge[${JSON.stringify(index)}]`, cache, { ...cache, ttl: 30 }),
          type: 'shop_cache',
          name: 'edge',
          index,
        })),
      ],
    }),
    'apply.txt': `shop_page.home: Modifying... [id=home]\nshop_page.home: Modifications complete after 0s [id=home]\n${errors.join('')}`,
  };
}
