import {
  allEndpoints,
  EVERY_ORGANISATION,
  fillPath,
  isList,
  pathParameters,
  problemSchema,
  successStatus,
  type Endpoint,
  type NamedEndpoint,
} from '@parapet/core';
import { z } from 'zod';
import { VERSION } from '../config/version';
import { PROBLEM_TYPE } from './problem.filter';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const BINARY = { type: 'string', format: 'binary' };

const LIST_HEADERS = {
  'X-Total-Count': { description: 'How many items match', schema: { type: 'integer' } },
  Link: { description: 'The next page, as `<…>; rel="next"`', schema: { type: 'string' } },
};

const ORGANISATION_PARAMETER = {
  name: 'X-Parapet-Org',
  in: 'header',
  description: `An organisation's id or name, or ${EVERY_ORGANISATION} for all that the caller may see`,
  schema: { type: 'string' },
};

class DocumentWriter {
  readonly components: Record<string, unknown> = {};

  operation({ name, resource, endpoint }: NamedEndpoint): object {
    const { summary, access } = endpoint;
    return {
      operationId: name,
      tags: [resource],
      summary,
      'x-access': access,
      'x-proof': endpoint.proof,
      ...(access === 'public' && { security: [] }),
      parameters: this.parameters(endpoint),
      requestBody: this.requestBody(endpoint),
      responses: {
        [successStatus(endpoint)]: {
          description: 'Done',
          headers: isList(endpoint) ? LIST_HEADERS : undefined,
          content: this.answer(endpoint),
        },
        default: {
          description: 'Refused or failed',
          content: { [PROBLEM_TYPE]: { schema: this.schema(problemSchema, 'output') } },
        },
      },
    };
  }

  private parameters(endpoint: Endpoint): object[] {
    const query = endpoint.query ? this.schema(endpoint.query, 'input') : {};
    return [
      ...pathParameters(endpoint).map((name) => ({
        name,
        in: 'path',
        required: true,
        schema: { type: 'string' },
      })),
      ...Object.entries(query.properties ?? {}).map(([name, schema]) => ({
        name,
        in: 'query',
        required: query.required?.includes(name) ?? false,
        schema,
      })),
      ...(endpoint.access === 'public' ? [] : [ORGANISATION_PARAMETER]),
    ];
  }

  private answer({ response, download }: Endpoint): object | undefined {
    if (download) return { [download]: { schema: BINARY } };
    return response && { 'application/json': { schema: this.schema(response, 'output') } };
  }

  private requestBody({ body, upload }: Endpoint): object | undefined {
    if (upload) {
      return { required: true, content: { 'application/octet-stream': { schema: BINARY } } };
    }
    if (!body) return undefined;
    return {
      required: true,
      content: { 'application/json': { schema: this.schema(body, 'input') } },
    };
  }

  // Wrapped in an array, so that a named schema at the top becomes a reference too.
  private schema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
    const text = JSON.stringify(z.toJSONSchema(z.array(schema), { io }), (key, value: unknown) =>
      // Later versions add fields, and a client must not be told to refuse them.
      key === 'additionalProperties' && value === false ? undefined : value,
    );
    const { items, $defs } = JSON.parse(
      text.replaceAll('"#/$defs/', '"#/components/schemas/'),
    ) as JsonSchema;
    Object.assign(this.components, $defs);
    return items as JsonSchema;
  }
}

export function openApiDocument(): { openapi: string } & Record<string, unknown> {
  const writer = new DocumentWriter();
  const paths: Record<string, Record<string, object>> = {};
  for (const named of allEndpoints) {
    const path = fillPath(named.endpoint, (name) => `{${name}}`);
    (paths[path] ??= {})[named.endpoint.method.toLowerCase()] = writer.operation(named);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Parapet', version: VERSION },
    security: [{ token: [] }, { cookie: [] }],
    paths,
    components: {
      schemas: writer.components,
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer' },
        cookie: { type: 'apiKey', in: 'cookie', name: 'parapet_session' },
      },
    },
  };
}
