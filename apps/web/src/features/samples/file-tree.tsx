import { fileTree, revealed } from '@parapet/api-client';
import { formatBytes, formatCount, type FileReport } from '@parapet/core';
import { useMemo, type ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Section } from '../../ui/layout';
import { useUrlState } from '../../ui/url-state';
import { Branch } from '../reports/parts';
import styles from './samples.module.css';

export function FileTree(props: { files: FileReport[]; current: FileReport }): ReactElement {
  const { files, current } = props;
  const url = useUrlState();
  const tree = useMemo(() => fileTree(files), [files]);
  return (
    <Section title={`${formatCount(files.length)} files`}>
      <ul aria-label="Files" className={styles.tree}>
        {tree.map(({ file, depth, verdict }) => (
          <li key={file.index}>
            <button
              type="button"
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
              <Badge {...verdict} />
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
