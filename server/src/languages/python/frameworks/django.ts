import type { Framework } from '../../../model/rules';

const MODEL = { extends: 'django.**.Model' };

export const django: Framework = {
  name: 'Django',
  packages: 'django django_* djangorestframework*',
  imports: 'django rest_framework',
  rules: [
    {
      spelledIn: '*.py',
      is: 'entry',
      reason: 'named by its dotted path',
    },
    {
      extends: 'AppConfig django.contrib.*.apps.*Config',
      is: 'entry',
      reason: 'the configuration of a Django app',
    },
    { files: 'management/commands/*.py', named: 'Command', is: 'entry', reason: 'a management command' },
    { extends: 'migrations.**.Migration', is: 'entry', reason: 'a Django migration' },
    {
      kind: 'class',
      named: 'DatabaseWrapper SessionStore',
      is: 'entry',
      reason: 'a backend that Django loads by name',
    },
    { annotated: 'receiver', is: 'entry', reason: 'a signal receiver' },
    { annotated: 'admin.**.register', is: 'entry', reason: 'registered with the Django admin' },
    { annotated: 'admin.**.display admin.**.action', is: 'hook', reason: 'shown in the Django admin' },
    { annotated: 'checks.**.register *.register_lookup', is: 'entry', reason: 'registered with Django' },
    {
      annotated: 'Library.filter Library.*tag register.filter register.*tag',
      is: 'entry',
      reason: 'a template tag or filter',
    },
    {
      annotated: `django.views.decorators.** django.contrib.**.decorators.*_required user_passes_test login_not_required
        django.utils.** transaction.atomic transaction.non_atomic_requests stringfilter django.test.** asgiref.**`,
      is: 'inert',
    },

    { ...MODEL, is: 'entry', reason: 'a Django model' },
    { extends: 'django.db.models.Model django.forms.Form django.forms.ModelForm', is: 'inert' },
    {
      within: MODEL,
      named: `save asave save_base delete adelete clean clean_fields full_clean validate_unique validate_constraints
        get_constraints get_absolute_url natural_key from_db refresh_from_db arefresh_from_db get_deferred_fields check
        serializable_value prepare_database_save *_error_message get_*_display get_next_by_* get_previous_by_* pk
        is_active is_staff is_anonymous is_authenticated has_perm has_module_perms get_username get_full_name
        get_short_name get_session_auth_hash _do_update _do_insert _save_table _save_parents _get_unique_checks
        _perform_*_checks`,
      is: 'hook',
      reason: 'a hook of a Django model',
    },
    {
      within: { extends: 'django.**.*Form' },
      named: `clean clean_* full_clean is_valid save errors non_field_errors add_error has_error add_prefix
        add_initial_prefix has_changed changed_data get_initial_for_field get_context render as_* template_name media
        is_multipart hidden_fields visible_fields order_fields validate_unique validate_constraints helper _post_clean
        _clean_fields _clean_form _get_validation_exclusions _update_errors _save_m2m`,
      is: 'hook',
      reason: 'a hook of a Django form',
    },
    {
      within: { extends: 'django.**.View' },
      named: 'get post put patch delete head options trace',
      is: 'hook',
      reason: 'the handler of an HTTP method',
    },
    {
      within: { extends: 'django.**.Storage django.**.*Storage' },
      named: '_open _save _get _store',
      is: 'hook',
      reason: 'a step of a Django storage',
    },
    {
      kind: 'method',
      named: 'process_request process_response process_view process_exception process_template_response',
      is: 'hook',
      reason: 'a hook of Django middleware',
    },
    {
      kind: 'method',
      named: `db_for_read db_for_write allow_relation allow_migrate authenticate aauthenticate get_user aget_user has_perm
        has_module_perms get_*_permissions with_perm get_help_text password_changed to_python to_url deconstruct
        contribute_to_class resolve_expression get_by_natural_key as_sql as_sqlite as_postgresql as_mysql as_oracle`,
      is: 'hook',
      reason: 'a method that Django calls by its name',
    },
    { within: { has: 'get_help_text' }, named: 'validate', is: 'hook', reason: 'a password validator' },
  ],
};

export const restFramework: Framework = {
  name: 'Django REST framework',
  packages: 'djangorestframework*',
  imports: 'rest_framework',
  rules: [
    { annotated: 'action *.mapping.*', is: 'hook', reason: 'an action of a view set' },
    {
      within: { extends: 'rest_framework.**.*Serializer' },
      named: 'get_* validate validate_*',
      is: 'hook',
      reason: 'a hook of a serializer',
    },
    {
      within: { extends: 'rest_framework.**.*ViewSet* rest_framework.**.*APIView' },
      named: 'list create retrieve update partial_update destroy get post put patch delete',
      is: 'hook',
      reason: 'the handler of an HTTP method',
    },
    {
      annotated: 'api_view rest_framework.decorators.*_classes extend_schema* swagger_auto_schema',
      is: 'inert',
    },
  ],
};
