import type { IncomingHttpHeaders } from 'node:http';
import { Controller } from '@nestjs/common';
import { api, DUMP_UPLOAD_PATH, TUS_VERSION, type MemoryDump } from '@parapet/core';
import type { FastifyReply } from 'fastify';
import { Input, Route, type Call } from '../../../platform/http/route';
import { MemorySettings } from '../memory-settings';
import { announcedIn, metadataFor, offsetIn, requireVersion } from './tus-headers';
import { UploadsService } from './uploads.service';

type Calls = typeof api.memoryUploads;

function speakTus(reply: FastifyReply): IncomingHttpHeaders {
  reply.header('tus-resumable', TUS_VERSION);
  requireVersion(reply.request.headers);
  return reply.request.headers;
}

/** The core of tus 1.0, with its extensions for creating and terminating an upload. */
@Controller()
export class UploadsController {
  constructor(
    private readonly uploads: UploadsService,
    private readonly settings: MemorySettings,
  ) {}

  @Route(api.memoryUploads.describe)
  describe(@Input() { reply }: Call<Calls['describe']>): void {
    reply.headers({
      'tus-resumable': TUS_VERSION,
      'tus-version': TUS_VERSION,
      'tus-extension': 'creation,termination',
      'tus-max-size': this.settings.maxUploadBytes,
    });
  }

  @Route(api.memoryUploads.create)
  async create(@Input() { scope, reply }: Call<Calls['create']>): Promise<MemoryDump> {
    const dump = await this.uploads.create(scope, announcedIn(speakTus(reply)));
    reply.header('location', `${DUMP_UPLOAD_PATH}/${dump.id}`);
    return dump;
  }

  @Route(api.memoryUploads.offset)
  async offset(@Input() { scope, params, reply }: Call<Calls['offset']>): Promise<void> {
    speakTus(reply);
    const { received, sizeBytes, fileName } = await this.uploads.atRest(scope, params.id);
    reply.headers({
      'upload-offset': received,
      'upload-length': sizeBytes,
      'upload-metadata': metadataFor(fileName),
    });
  }

  @Route(api.memoryUploads.append)
  async append(@Input() { scope, params, file, reply }: Call<Calls['append']>): Promise<void> {
    const offset = offsetIn(speakTus(reply));
    const part = { offset, bytes: file, hangUp: () => reply.request.raw.destroy() };
    reply.header('upload-offset', await this.uploads.append(scope, params.id, part));
  }

  @Route(api.memoryUploads.terminate)
  async terminate(@Input() { scope, params, reply }: Call<Calls['terminate']>): Promise<void> {
    speakTus(reply);
    await this.uploads.terminate(scope, params.id);
  }
}
