import { readFileSync } from 'node:fs';
import { asObject, isObject, type JsonObject } from '../../base/json.js';
import { packageFile, toolVersion } from '../../base/package-files.js';
import { FILE_PATH } from '../downloads.js';
import { PARAMETERS, type Parameter } from '../parameters.js';
import { API, type Route } from '../route.js';

export interface Operation extends Route {
  summary: string;
  /** A definition of http-api.schema.json, or the media types of a reply that has none. */
  reply: string | string[];
}

const REPLIES = 'http-api.schema.json';
const FAILURES = {
  400: 'A parameter is wrong, or the question fits several things.',
  401: 'The token is absent or not good.',
  403: 'The caller holds no grant, or the link has expired.',
  404: 'No bundle that the caller may see has that name, or the cell was not filed.',
  409: 'What the archive holds is not what was sealed.',
  413: 'A limit was exceeded.',
  500: 'The server has a fault.',
  503: 'The archive or the sign-in provider cannot be reached. Try again.',
};

/** Gathers what the replies refer to, each under its title or key, so that the document needs no other file. */
function componentSchemas() {
  const schemas: JsonObject = {};
  function copied(value: unknown, file: string): unknown {
    if (Array.isArray(value)) return value.map((item) => copied(item, file));
    if (!isObject(value)) return value;
    const kept = Object.entries(value).filter(([key]) => !['$schema', '$id', '$defs'].includes(key));
    return Object.fromEntries(
      kept.map(([key, inner]) => [key, key === '$ref' ? refer(String(inner), file) : copied(inner, file)]),
    );
  }
  function refer(reference: string, from: string): string {
    const [name, pointer = ''] = reference.split('#');
    const file = name || from;
    const whole: JsonObject = JSON.parse(readFileSync(packageFile(`schemas/${file}`), 'utf8'));
    const steps = pointer.split('/').slice(1);
    const target = steps.reduce((schema, step) => asObject(schema[step]), whole);
    const title = String(target.title ?? steps.at(-1));
    if (!(title in schemas)) {
      // Taken first, since a schema may refer to itself.
      schemas[title] = {};
      schemas[title] = copied(target, file);
    }
    return `#/components/schemas/${title}`;
  }
  return { schemas, refer: (name: string) => ({ $ref: refer(`#/$defs/${name}`, REPLIES) }) };
}

function parametersOf({ required = [], optional = [], repeated = [] }: Route) {
  return [...required, ...optional].map((name: Parameter) => {
    const { description, schema } = PARAMETERS[name];
    const shape = repeated.includes(name) ? { type: 'array', items: schema } : schema;
    return { name, in: 'query', required: required.includes(name), description, schema: shape };
  });
}

/** The OpenAPI document, made from the table that the routes are made from. */
export function openApiDocument(operations: readonly Operation[]) {
  const { schemas, refer } = componentSchemas();
  const contentOf = (reply: Operation['reply']) =>
    Array.isArray(reply)
      ? Object.fromEntries(reply.map((type) => [type, {}]))
      : { 'application/json': { schema: refer(reply) } };
  const failures = Object.entries(FAILURES).map(([status, description]) => [
    status,
    { description, content: contentOf('problem') },
  ]);
  const described = (path: string, summary: string, reply: Operation['reply'], rest: object) => {
    const responses = {
      200: { description: 'The answer.', content: contentOf(reply) },
      ...Object.fromEntries(failures),
    };
    const operationId = path
      .slice(API.length + 1)
      .replace('.json', '')
      .replace('/', '_');
    return [path, { get: { operationId, summary, responses, ...rest } }];
  };
  const paths = [
    ...operations.map((route) =>
      described(route.path, route.summary, route.reply, { parameters: parametersOf(route) }),
    ),
    described(FILE_PATH, 'Where a download link into a folder archive leads.', ['application/zip'], {
      parameters: [{ name: 'pass', in: 'query', required: true, schema: { type: 'string' } }],
      security: [],
    }),
  ];
  return {
    openapi: '3.1.0',
    info: {
      title: 'corep-evidence',
      version: toolVersion(),
      description: 'Answers from an archive of sealed bundles.',
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
