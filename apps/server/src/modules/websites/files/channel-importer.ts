import { Injectable } from '@nestjs/common';
import { api, MAX_PAGE_SIZE, mayCall, type SiteFileItem } from '@parapet/core';
import type { SiteFile } from '@parapet/engines';
import { grantFor, type Caller } from '../../../platform/access/caller';
import type { Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { ChannelsService } from '../../notifications/channels.service';
import { attempt } from './report';

/** What adding a channel by its own endpoint asks for, its proof included. */
function mayAddChannels(caller: Caller, { organisationId }: Scope): boolean {
  const { role } = grantFor(caller, organisationId);
  return mayCall({ ...caller, role }, api.channels.create) && caller.session?.method !== 'qr';
}

/** Adds a file's channels. One of the same name and kind is left as it is. */
@Injectable()
export class ChannelImporter {
  constructor(private readonly channels: ChannelsService) {}

  async add(
    editor: { caller: Caller; scope: Scope },
    file: SiteFile,
    dryRun: boolean,
  ): Promise<SiteFileItem[]> {
    const allowed = mayAddChannels(editor.caller, editor.scope);
    const known = allowed
      ? (await this.channels.list(editor.scope, { limit: MAX_PAGE_SIZE })).items
      : [];
    const items: SiteFileItem[] = [];
    for (const entry of file.channels) {
      const item = await attempt('channel', entry, async (settings) => {
        if (!allowed)
          throw Refusal.forbidden(
            'To add it, an administrator must sign in directly and import this file',
          );
        if (known.some(({ name, kind }) => name === settings.name && kind === settings.kind))
          return { action: 'unchanged' };
        if (!dryRun) await this.channels.create(editor, settings);
        return { action: 'added' };
      });
      items.push(item);
    }
    return items;
  }
}
