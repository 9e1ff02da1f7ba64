/* GLib's macros that cppcheck's own GLib description lacks. */
#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, free)
#define G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Type, clear)
#define G_GNUC_PRINTF(format, arguments)
#define g_autoptr(Type) Type *
#define g_auto(Type) Type
#define g_autofree
