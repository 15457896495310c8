import { useLiveState } from '@parapet/api-client/react';
import { span, type Line } from '../text/line';

/** A mark for data that is still shown, though it can no longer be kept fresh. */
export function useStaleMark({ data, error }: { data: unknown; error: unknown }): Line {
  const { status } = useLiveState();
  const isStale = data !== undefined && (error !== null || status === 'lost');
  return isStale ? [span('stale ', { tone: 'medium', bold: true })] : [];
}
