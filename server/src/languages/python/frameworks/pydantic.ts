import type { Framework } from '../../../model/rules';

const MODELS =
  'pydantic.**.BaseModel pydantic.**.RootModel pydantic.**.GenericModel pydantic*.**.BaseSettings SQLModel';

export const pydantic: Framework = {
  name: 'Pydantic',
  packages: 'pydantic pydantic_* fastapi sqlmodel',
  imports: 'pydantic pydantic_settings sqlmodel',
  rules: [
    {
      annotated: 'validator root_validator field_validator model_validator',
      is: 'hook',
      reason: 'a Pydantic validator',
    },
    {
      annotated: 'field_serializer model_serializer computed_field',
      is: 'hook',
      reason: 'run when Pydantic serializes its model',
    },
    { extends: MODELS, is: 'inert' },
    {
      within: { extends: MODELS },
      named: `model_* dict json copy schema schema_json parse_* from_orm construct validate update_forward_refs
        settings_customise_sources cli_cmd sqlmodel_update _iter _get_value _calculate_keys _copy_and_set_values
        _init_private_attributes _decompose_class _enforce_dict_if_root _build_values _settings_build_values`,
      is: 'hook',
      reason: 'a hook of a Pydantic model',
    },
    {
      within: { named: 'Config' },
      named:
        '*schema_extra alias_generator customise_sources prepare_field parse_env_var get_field_info json_*',
      is: 'hook',
      reason: 'part of the configuration of a Pydantic model',
    },
    { annotated: 'validate_call validate_arguments with_config', is: 'inert' },
  ],
};
