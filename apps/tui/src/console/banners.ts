import { CONNECTION_LOST } from '@parapet/api-client';
import { useCall, useLiveState } from '@parapet/api-client/react';
import { api, formatAgo } from '@parapet/core';
import { span, spread, type Line, type Style } from '../text/line';
import { useNow } from '../ui/use-now';
import { versionWarning } from '../versions';

export function useBanners(width: number): Line[] {
  const { lostAt } = useLiveState();
  const server = useCall(api.system.info).data;
  const mismatch = server && versionWarning(server.version);
  const now = useNow();
  const banner = (tone: Style['tone'], text: string, aside = ''): Line =>
    spread([span(` ${text}`)], [span(`${aside} `)], width).map((part) => ({
      ...part,
      tone,
      inverse: true,
    }));
  const age = lostAt && `Data from ${formatAgo(lostAt, now).toLowerCase()}`;
  return [
    ...(server?.demo ? [banner('low', 'Demo mode: everything here is sample data.')] : []),
    ...(mismatch ? [banner('low', mismatch)] : []),
    ...(age ? [banner('medium', CONNECTION_LOST, age)] : []),
  ];
}
