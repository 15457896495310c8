import { ApiError, type UploadBody } from '@parapet/api-client';
import { allEndpoints } from '@parapet/core';
import { open } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { Context } from '../context';

interface ApiInput {
  method: string;
  path: string;
  input?: string;
}

async function readBody(file: string, path: string): Promise<string | UploadBody> {
  const bytes = file === '-' ? process.stdin : (await open(file)).createReadStream();
  const route = path.split('?')[0];
  const isUpload = allEndpoints.some(({ endpoint }) => endpoint.upload && endpoint.path === route);
  return isUpload ? bytes : text(bytes);
}

export async function callApi(context: Context, { method, path, input }: ApiInput): Promise<void> {
  const body = input === undefined ? undefined : await readBody(input, path);
  const reply = await context.client.send(method, path, { body });
  const { output } = context;
  const isJson = reply.text !== '' && /json/.test(reply.header('content-type') ?? '');
  if (isJson && output.isReshaped && reply.status < 300) output.result(JSON.parse(reply.text));
  else output.body(reply.text, isJson);
  if (reply.status >= 300) throw new ApiError(reply);
}
