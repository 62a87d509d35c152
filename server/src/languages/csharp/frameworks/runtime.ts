import type { Framework } from '../../../model/rules';

/** What holds in any C# program. The reader writes the annotations in angle brackets. */
export const runtime: Framework = {
  name: '.NET',
  rules: [
    { annotated: '<Main>', is: 'entry', reason: 'a main function' },
    {
      annotated: 'ModuleInitializer UnmanagedCallersOnly JSInvokable JSExport',
      is: 'entry',
      reason: 'called by the runtime',
    },
    {
      annotated: 'OnSerializing OnSerialized OnDeserializing OnDeserialized',
      is: 'hook',
      reason: 'a callback of serialisation',
    },
    {
      annotated: 'JsonPropertyName JsonProperty JsonInclude DataMember XmlElement XmlAttribute',
      is: 'hook',
      reason: 'a property that is serialised',
    },
    {
      annotated: '<public>',
      is: 'possible',
      reason: 'a public property, which serialisation or data binding can read',
    },
    { annotated: '<settable>', is: 'possible', reason: 'a property that can also be set' },
    {
      annotated: '<overloaded>',
      is: 'possible',
      reason: 'one of several overloads, which the types of arguments choose among',
    },
    {
      kind: 'class',
      files: '*.{razor,cshtml,xaml,axaml,aspx,ascx,master,Master}.cs',
      is: 'entry',
      reason: 'the code behind a view',
    },
    {
      kind: 'method',
      named: 'ShouldSerialize*',
      is: 'possible',
      reason: 'a method that a serialiser looks for',
    },
    {
      kind: 'class',
      extends: '*',
      is: 'possible',
      reason: 'a subtype or a partial type, which a scan of the assembly could find',
    },
    // The compiler refers to these by their names, and libraries declare them for old runtimes.
    {
      annotated: '<runtime>',
      is: 'entry',
      reason: 'a stand-in for a type of the runtime, which the compiler may use',
    },
    {
      annotated: `<action> Obsolete Serializable Flags MethodImpl Conditional Pure DebuggerStepThrough DebuggerHidden
        DebuggerNonUserCode DebuggerBrowsable DebuggerDisplay StackTraceHidden EditorBrowsable Browsable Description
        ExcludeFromCodeCoverage SuppressMessage UnconditionalSuppressMessage AttributeUsage StructLayout CLSCompliant
        DllImport LibraryImport GeneratedRegex LoggerMessage DoesNotReturn MemberNotNull MemberNotNullWhen NotNull CanBeNull
        AllowNull MaybeNull RequiresUnreferencedCode RequiresDynamicCode SupportedOSPlatform UnsupportedOSPlatform
        SkipLocalsInit MessageTemplateFormatMethod StringFormatMethod OverloadResolutionPriority`,
      is: 'inert',
    },
  ],
};
