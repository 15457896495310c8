import { useCall } from '@parapet/api-client/react';
import { api, type SourcePreset } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { LinkButton } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Row, Section } from '../../ui/layout';
import { Loaded } from '../../ui/states';
import { useMay } from '../../ui/viewer';
import { NewSourceForm } from './add-source';
import { EnableRecommendedButton } from './enable-recommended';
import styles from './presets.module.css';

function PresetCard({ preset }: { preset: SourcePreset }): ReactElement {
  const { name, description, terms, credit, recommended, keyHint, sourceId, enabled } = preset;
  return (
    <li>
      <Row>
        <strong>{name}</strong>
        {recommended && <Badge label="Recommended" tone="neutral" />}
        {keyHint && <Badge label="Needs a key" tone="neutral" />}
      </Row>
      <p>{description}</p>
      <small>
        {terms}
        <br />
        {credit}
      </small>
      <Row>
        {sourceId ? (
          <>
            <LinkButton small to={`?selected=${sourceId}`} aria-label={`Open ${name}`}>
              Open
            </LinkButton>
            <Badge label={enabled ? 'On' : 'Off'} tone={enabled ? 'info' : 'neutral'} />
          </>
        ) : (
          <DialogButton
            small
            label="Add"
            aria-label={`Add ${name}`}
            description={`${name}. ${description}`}
            needs={api.sources.create}
          >
            {(close) => <NewSourceForm preset={preset} close={close} />}
          </DialogButton>
        )}
      </Row>
    </li>
  );
}

export function Presets(): ReactElement {
  const query = useCall(api.sources.presets);
  const someAreOff = query.data?.some(({ recommended, enabled }) => recommended && !enabled);
  const offersAll = useMay()(api.sources.enableRecommended) && someAreOff;
  return (
    <Section
      title="Presets"
      aside={
        offersAll && (
          <EnableRecommendedButton>Enable the recommended sources</EnableRecommendedButton>
        )
      }
    >
      <Loaded query={query}>
        {(presets) => (
          <ul className={styles.presets}>
            {presets.map((preset) => (
              <PresetCard key={preset.id} preset={preset} />
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
