import type { VNode } from 'preact';
import { type PromptProfile, promptProfileSchema } from '../../../src/llm/endpoint';
import { t } from '../../messaging/i18n';
import { SelectField } from '../components/fields';
import { Fold } from '../components/fold';
import { bind } from './bind';
import { EndpointAdvanced } from './endpoint-advanced';
import { EndpointForm } from './endpoint-form';
import { EndpointTest } from './endpoint-test';
import { SavedEndpoints } from './saved-endpoints';

export function EndpointSection(): VNode {
  return (
    <>
      <EndpointForm />
      <PromptProfileField />
      <EndpointTest />
      <SavedEndpoints />
      <Fold summary={t('settings_advanced')}>
        <EndpointAdvanced />
      </Fold>
    </>
  );
}

function PromptProfileField(): VNode {
  return (
    <SelectField<PromptProfile>
      {...bind('promptProfile')}
      label={t('settings_prompt')}
      hint={t('settings_prompt_hint')}
      options={promptProfileSchema.options.map((profile) => [profile, t(`settings_prompt_${profile}`)])}
    />
  );
}
