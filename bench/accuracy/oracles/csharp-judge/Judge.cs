// Prints the calls of the compilations that are described on standard input, in the form that ../csharp.ts returns.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var json = new JsonSerializerOptions(JsonSerializerDefaults.Web);
var request = JsonSerializer.Deserialize<Request>(Console.In.ReadToEnd(), json);
var runtime = request.Assemblies.Select(path => (MetadataReference)MetadataReference.CreateFromFile(path)).ToList();
var parsing = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: request.Symbols);
var built = new Dictionary<string, CSharpCompilation>();
var calls = new List<Call>();
var files = new HashSet<string>();

foreach (var project in request.Projects)
{
    // Each project is a friend of the others: code that compiles uses no more than it may.
    var prelude = string.Concat(project.Usings.Select(name => $"global using {name};")) + string.Concat(
        request.Projects.Select(other => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{other.Name}\")]"));
    var trees = project.Files.Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), parsing, path)).ToList();
    var compilation = CSharpCompilation.Create(
        project.Name,
        trees.Append(CSharpSyntaxTree.ParseText(prelude, parsing)),
        runtime.Concat(project.References.Select(name => built[name].ToMetadataReference())),
        new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
    built[project.Name] = compilation;
    foreach (var tree in trees.Where(it => files.Add(Relative(it.FilePath))))
    {
        var model = compilation.GetSemanticModel(tree);
        foreach (var node in tree.GetRoot().DescendantNodes())
            if (CalleeOf(node) is { } name)
                calls.Add(Judge(model, node, name));
    }
}

var judge = $"Roslyn {typeof(CSharpCompilation).Assembly.GetName().Version}";
Console.WriteLine(JsonSerializer.Serialize(new { judge, files, calls }, json));

string Relative(string path) => Path.GetRelativePath(request.Root, path).Replace('\\', '/');

static SyntaxToken? CalleeOf(SyntaxNode node) => node switch
{
    InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } } => null,
    InvocationExpressionSyntax call => LastName(call.Expression),
    ObjectCreationExpressionSyntax creation => LastName(creation.Type),
    ImplicitObjectCreationExpressionSyntax creation => creation.NewKeyword,
    ConstructorInitializerSyntax chained => chained.ThisOrBaseKeyword,
    PrimaryConstructorBaseTypeSyntax chained => LastName(chained.Type),
    AttributeSyntax attribute => LastName(attribute.Name),
    _ => null,
};

static SyntaxToken? LastName(SyntaxNode node) => node switch
{
    SimpleNameSyntax name => name.Identifier,
    QualifiedNameSyntax name => name.Right.Identifier,
    AliasQualifiedNameSyntax name => name.Name.Identifier,
    MemberAccessExpressionSyntax access => access.Name.Identifier,
    MemberBindingExpressionSyntax binding => binding.Name.Identifier,
    _ => null,
};

// Targets are null where the compiler names no method: after an error, and for a call of a delegate.
Call Judge(SemanticModel model, SyntaxNode node, SyntaxToken name)
{
    var at = name.GetLocation().GetLineSpan().StartLinePosition;
    Place[] targets = null;
    if (model.GetSymbolInfo(node).Symbol is IMethodSymbol { MethodKind: not MethodKind.DelegateInvoke } method)
    {
        method = (method.ReducedFrom ?? method).OriginalDefinition;
        var symbols = new List<ISymbol> { method, method.PartialImplementationPart ?? method };
        if (node is BaseObjectCreationExpressionSyntax or AttributeSyntax) symbols.Add(method.ContainingType);
        targets = symbols
            .Where(it => !it.IsImplicitlyDeclared)
            .SelectMany(it => it.Locations)
            .Where(it => it.IsInSource)
            .Select(it => new Place(Relative(it.SourceTree.FilePath), it.GetLineSpan().StartLinePosition.Line + 1))
            .Distinct()
            .ToArray();
    }
    return new Call(Relative(node.SyntaxTree.FilePath), at.Line + 1, at.Character + 1, name.ValueText, targets);
}

record Project(string Name, string[] Files, string[] References, string[] Usings);
record Request(string Root, string[] Assemblies, string[] Symbols, Project[] Projects);
record Place(string File, int Line);
record Call(string File, int Line, int Column, string Name, Place[] Targets);
