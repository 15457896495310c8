import { defineEndpoint } from '../api/endpoint';
import { memoryDumpSchema } from './dump';
import { DUMP_UPLOAD_PATH } from './terms';

const ONE = `${DUMP_UPLOAD_PATH}/:id` as const;

/** The tus protocol, whose values travel in headers. An upload has the id of its dump. */
export const memoryUploadEndpoints = {
  describe: defineEndpoint({
    method: 'OPTIONS',
    path: DUMP_UPLOAD_PATH,
    summary: 'tus: the version, the extensions and the largest size',
    access: 'analyst',
    readOnly: true,
  }),
  create: defineEndpoint({
    method: 'POST',
    path: DUMP_UPLOAD_PATH,
    summary: 'tus: start a dump of `Upload-Length` bytes, with a `filename` in `Upload-Metadata`',
    access: 'analyst',
    response: memoryDumpSchema,
    status: 201,
  }),
  offset: defineEndpoint({
    method: 'HEAD',
    path: ONE,
    summary: 'tus: how many bytes have arrived, as `Upload-Offset`',
    access: 'analyst',
    readOnly: true,
  }),
  append: defineEndpoint({
    method: 'PATCH',
    path: ONE,
    summary: 'tus: add bytes at `Upload-Offset`. The last one starts the analysis',
    access: 'analyst',
    upload: true,
  }),
  terminate: defineEndpoint({
    method: 'DELETE',
    path: ONE,
    summary: 'tus: give up an unfinished upload',
    access: 'analyst',
  }),
};
