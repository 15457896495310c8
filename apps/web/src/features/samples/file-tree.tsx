import { fileTree, revealed, VERDICT_BADGES } from '@parapet/api-client';
import {
  formatBytes,
  formatCount,
  type FileReport,
  type MalwareAnalysisDetail,
} from '@parapet/core';
import { useEffect, useMemo, useRef, type ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Section } from '../../ui/layout';
import { useUrlState } from '../../ui/url-state';
import { Branch } from '../reports/parts';
import styles from './samples.module.css';

export function FileTree(props: {
  analysis: MalwareAnalysisDetail;
  current: FileReport;
}): ReactElement {
  const { analysis, current } = props;
  const url = useUrlState();
  const tree = useMemo(() => fileTree(analysis), [analysis]);
  const chosen = useRef<HTMLButtonElement>(null);
  // A reason further up may have chosen it.
  useEffect(() => {
    if (current.index > 0) chosen.current?.scrollIntoView({ block: 'center' });
  }, [current.index]);
  return (
    <Section title={`${formatCount(tree.length)} files`}>
      <ul aria-label="Files" className={styles.tree}>
        {tree.map(({ file, depth, verdict }) => (
          <li key={file.index}>
            <button
              type="button"
              ref={file === current ? chosen : undefined}
              aria-current={file === current}
              onClick={() => url.set({ file: String(file.index), at: null })}
            >
              <span>
                <Branch depth={depth} />
                {revealed(file.name)}
              </span>
              <small>
                {file.typeName} · {formatBytes(file.size)}
              </small>
              <Badge {...VERDICT_BADGES[verdict]} />
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
