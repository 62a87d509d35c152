/** English as programmers use it, in any language. */

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

export const FILLERS: ReadonlySet<string> = new Set(
  wordsOf(`
    a an the of to in on at by as and or is are be been was were it its this that these those there with for from
    into i me my we our you your they them their so than do does did has have had can could should would will may
    how what which who where when why whether while if but some`),
);

export const KEYWORDS: ReadonlySet<string> = new Set(
  wordsOf(`
    const let var val def fn func function return else elif for self this cls new null nil none undefined true false
    void int str string bool boolean any async await public private static final import export try catch end not`),
);

/** So common in bodies that they would crowd the telling words out of a summary. */
export const COMMONPLACES: ReadonlySet<string> = new Set(
  wordsOf(`
    extends typeof keyof unknown number promise range len fmt err error get set append length type value result name
    options make init repr throw raise continue break then also`),
);

/** The model knows the long form better. */
export const ABBREVIATIONS: ReadonlyMap<string, string> = new Map(
  wordsOf(`
    addr:address arg:argument args:arguments auth:authentication bool:boolean buf:buffer cfg:configuration
    char:character cmd:command conf:configuration config:configuration ctx:context db:database dir:directory
    env:environment err:error fn:function func:function gen:generate idx:index init:initialize int:integer len:length
    msg:message num:number opt:option opts:options param:parameter params:parameters req:request res:response
    resp:response str:string temp:temporary tmp:temporary`).map(
    (pair) => pair.split(':') as [string, string],
  ),
);

/** Words that often stand for each other, besides the abbreviations. */
export const NEAR_SYNONYMS: readonly string[][] = wordsOf(`
  add,register,append application,app argument,arg,parameter,param check,validate,verify color,colour
  configuration,config,setting convert,turn,parse create,make,generate delete,remove directory,dir,folder
  documentation,doc error,err,exception,failure find,search,locate,lookup get,fetch,read identifier,id
  initialize,init,setup maximum,max minimum,min number,integer,int option,flag,switch print,write,output
  required,mandatory run,execute,invoke,call save,store show,display start,begin stop,abort,cancel string,text
  url,uri,link`).map((group) => group.split(','));
