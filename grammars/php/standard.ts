/** What the reader knows of the functions of PHP and WordPress. */

/** Those that call no ordinary method of an object that they are given. */
export const INSPECTING_FUNCTION =
  /^(?:is_\w+|array_\w+|(?:mb_)?str\w+|preg_\w+|spl_object_\w+|\w+_exists|get_(?:class|parent_class|debug_type)|class_\w+|isset|empty|count|in_array|gettype|assert|s?printf|implode|trim|reset|end|json_encode|serialize|var_dump|print_r|var_export)$/;

const at = (position: number, names: string): [string, number][] =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => [name, position]);

/** The position of the argument that each function calls. */
export const CALLBACK_POSITIONS: ReadonlyMap<string, number> = new Map([
  ...at(
    0,
    `array_map call_user_func call_user_func_array forward_static_call forward_static_call_array ob_start
    register_shutdown_function register_tick_function set_error_handler set_exception_handler spl_autoload_register
    header_register_callback fromcallable`,
  ),
  ...at(
    1,
    `array_all array_any array_filter array_find array_find_key array_reduce array_walk array_walk_recursive
    iterator_apply pcntl_signal preg_replace_callback mb_ereg_replace_callback uasort uksort usort
    add_action add_filter add_shortcode register_activation_hook register_deactivation_hook register_uninstall_hook`,
  ),
  ...at(2, 'add_meta_box add_settings_field add_settings_section wp_add_dashboard_widget'),
  ...at(4, 'add_management_page add_menu_page add_options_page add_theme_page'),
  ...at(5, 'add_submenu_page'),
]);

/** Those that call it at once, and do nothing else. */
export const INVOKING_FUNCTION = /^(?:call_user_func|forward_static_call)(?:_array)?$/;

/** Functions that run a method of their first argument. */
export const PROTOCOL_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['count', 'count'],
  ['iterator_to_array', 'getiterator'],
  ['json_encode', 'jsonserialize'],
  ['serialize', '__serialize'],
  ['strval', '__tostring'],
]);

/** Functions and methods of containers and test doubles, which give an object of the class that they are given. */
export const MAKES_INSTANCE =
  /^(?:app|resolve|make|makewith|get|mock|spy|partialmock|createmock|createstub)$/;

/** Methods that run a closure with another `$this`. */
export const REBINDS_CLOSURE = /^(?:bind|bindto|macro|call|command)$/;
