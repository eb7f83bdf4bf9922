#include "import/own/libraries.h"

/* Those that are written in Python. */
const char ff_standard_python[] =
    "_collections_abc _compression _markupbase _pydatetime _pydecimal _pyio _strptime "
    "_threading_local _weakrefset _sitebuiltins abc argparse ast asynchat asyncio asyncore base64 "
    "bdb bisect bz2 cProfile calendar cgi cmd code codecs codeop collections colorsys concurrent "
    "configparser contextlib contextvars copy copyreg csv ctypes curses dataclasses datetime dbm "
    "decimal difflib dis distutils doctest email encodings enum filecmp fileinput fnmatch "
    "fractions ftplib functools genericpath getopt getpass gettext glob graphlib gzip hashlib "
    "heapq hmac html http imaplib imp importlib inspect io ipaddress json keyword linecache "
    "locale logging lzma mailbox mimetypes multiprocessing netrc ntpath numbers opcode operator "
    "optparse os pathlib pdb pickle pkgutil platform plistlib poplib posixpath pprint profile "
    "pstats pty pydoc queue quopri random re reprlib runpy sched secrets selectors shelve shlex "
    "shutil signal site smtplib socket socketserver sqlite3 sre_compile sre_constants sre_parse "
    "ssl stat statistics string stringprep struct subprocess symtable sysconfig tarfile tempfile "
    "textwrap threading timeit tkinter token tokenize tomllib trace traceback tracemalloc tty "
    "types typing unittest urllib uuid warnings wave weakref webbrowser wsgiref xml xmlrpc "
    "zipfile zipimport zoneinfo";

const char ff_python_packages[] =
    "PIL _distutils_hack _pytest "
    "aiohttp anyio arrow asgiref attr attrs babel boto3 botocore bs4 celery cffi "
    "chardet charset_normalizer click cryptography cv2 dask dateutil django docutils fastapi "
    "flask gevent google greenlet grpc gunicorn h11 html5lib httpcore httpx idna jinja2 joblib "
    "jsonschema lxml markdown markdown_it markupsafe marshmallow matplotlib mistune networkx nltk "
    "numba numpy openpyxl packaging pandas pendulum pkg_resources pluggy polars psycopg* pyarrow "
    "pydantic* pygments pymongo pyparsing pytest pytz redis regex requests rest_framework rich "
    "ruamel scipy setuptools simplejson six sklearn soupsieve sqlalchemy starlette sympy "
    "tensorflow toml tomli tomlkit torch tornado tqdm transformers twisted typer "
    "typing_extensions urllib3 uvicorn waitress werkzeug yaml";

/* With dots for slashes, and one at the end, as are the next. */
const char ff_standard_java[] =
    "java.* javax.* jdk.* sun.* com.sun.* jakarta.* kotlin.* kotlinx.* scala.* clojure.* groovy.* "
    "android.* androidx.* dalvik.* org.w3c.* org.xml.*";

const char ff_java_packages[] =
    "akka.* ch.qos.* com.amazonaws.* com.fasterxml.* com.github.benmanes.* com.google.* "
    "com.mongodb.* com.mysql.* com.opencsv.* com.squareup.* com.sun.tools.* com.zaxxer.* "
    "freemarker.* io.grpc.* io.ktor.* io.micrometer.* io.micronaut.* io.netty.* io.quarkus.* "
    "io.reactivex.* io.undertow.* io.vertx.* it.unimi.* jdk.jshell.* junit.* net.bytebuddy.* "
    "okhttp3.* okio.* one.profiler.* org.antlr.* org.apache.* org.bouncycastle.* org.codehaus.* "
    "org.eclipse.* org.glassfish.* org.gradle.* org.h2.* org.hibernate.* org.jboss.* org.joda.* "
    "org.json.* org.jsoup.* org.junit.* org.mozilla.* org.objectweb.* org.openjdk.* "
    "org.postgresql.* org.slf4j.* org.springframework.* org.sqlite.* org.thymeleaf.* org.yaml.* "
    "reactor.* redis.clients.* software.amazon.*";

const char ff_go_modules[] =
    "cloud.google.com/* github.com/BurntSushi/* github.com/aws/* github.com/gin-gonic/* "
    "github.com/go-* github.com/gofiber/* github.com/golang/* github.com/google/* "
    "github.com/gorilla/* github.com/jackc/* github.com/json-iterator/* github.com/klauspost/* "
    "github.com/labstack/* github.com/lib/* github.com/mattn/* github.com/prometheus/* "
    "github.com/redis/* github.com/rs/* github.com/sirupsen/* github.com/spf13/* "
    "github.com/urfave/* github.com/valyala/* go.opentelemetry.io/* go.uber.org/* golang.org/* "
    "google.golang.org/* gopkg.in/* gorm.io/*";

const char ff_standard_rust[] =
    "__rustc alloc compiler_builtins core hashbrown std std_detect test";

const char ff_rust_crates[] =
    "actix* ahash aho_corasick anyhow axum* base64 bincode bytes chrono clap* criterion "
    "crossbeam* csv* flate2 futures* h2 http hyper* image indexmap itertools itoa log memchr "
    "miniz_oxide mio ndarray nom num* once_cell parking_lot* pulldown_cmark quick_xml rand rand_* "
    "rayon* regex* reqwest rustc_hash rustls ryu serde* sha2 smallvec sqlx* syn tokio* toml* "
    "tower* tracing* unicode_* url uuid walkdir";

/* Each with a dot at the end. A program may well have a Data.Env or a Text.Report. */
const char ff_haskell_modules[] =
    "Codec.* Commonmark.* Conduit.* Control.Applicative.* Control.Arrow.* Control.Concurrent.* "
    "Control.DeepSeq.* Control.Exception.* Control.Lens.* Control.Monad.* Control.Parallel.* "
    "Criterion.* Crypto.* Data.Aeson.* Data.Array.* Data.Attoparsec.* Data.Bifunctor.* "
    "Data.Binary.* Data.Bits.* Data.ByteArray.* Data.ByteString.* Data.CaseInsensitive.* "
    "Data.Char.* Data.Conduit.* Data.Csv.* Data.DList.* Data.Default.* Data.Fixed.* "
    "Data.Foldable.* Data.Functor.* Data.Generics.* Data.HashMap.* Data.HashSet.* "
    "Data.HashTable.* Data.Hashable.* Data.IORef.* Data.IntMap.* Data.IntSet.* Data.List.* "
    "Data.IntPSQ.* Data.OrdPSQ.* Data.HashPSQ.* Data.PQueue.* Data.MemoTrie.* "
    "Data.Map.* Data.Maybe.* Data.Monoid.* Data.OldList.* Data.Primitive.* Data.Profunctor.* "
    "Data.Scientific.* Data.Sequence.* Data.Serialize.* Data.Set.* Data.Streaming.* Data.Tagged.* "
    "Data.Text.* Data.Time.* Data.Traversable.* Data.Typeable.* Data.UUID.* Data.Unicode.* "
    "Data.Vector.* Data.Yaml.* Database.HDBC.* Database.Persist.* Database.PostgreSQL.* "
    "Database.SQLite.* Foreign.* GHC.* Lens.* Lucid.* Math.NumberTheory.* Network.HTTP.* "
    "Network.Socket.* Network.TLS.* Network.URI.* Network.Wai.* Numeric.* Options.Applicative.* "
    "Pipes.* Prettyprinter.* Servant.* Skylighting.* Statistics.* Streaming.* Streamly.* "
    "System.Directory.* System.Environment.* System.Exit.* System.FilePath.* System.IO.* "
    "System.Posix.* System.Process.* System.Random.* Test.Hspec.* Test.QuickCheck.* Test.Tasty.* "
    "Text.Blaze.* Text.DocLayout.* Text.DocTemplates.* Text.HTML.* Text.Libyaml.* "
    "Text.Megaparsec.* Text.Parsec.* Text.ParserCombinators.* Text.PrettyPrint.* Text.Printf.* "
    "Text.Read.* Text.Regex.* Text.XML.* UnliftIO.* Utils.Containers.* Web.Scotty.*";

/* Wherever they lie. */
const char ff_system_binaries[] =
    "JIT V8 Ruby built-in native kernel [* *.ko ld-* ld.so* libc.so* libc-* libc++* libdl* "
    "libgcc_s* libgomp* libm.so* libm-* libpthread* librt* libstdc++* libsystem_* libdyld* dyld "
    "ntdll.dll kernel32.dll ucrtbase.dll vgpreload_* libasan* libjemalloc* libtcmalloc* "
    "libprofiler* libasyncProfiler*";

/* Interpreters, which version managers install under a home folder. */
const char ff_runtime_binaries[] =
    "java libjava.* libjli.* libjvm.* libnet.* libnio.* libzip.* libjimage.* node nodejs "
    "libnode.* libuv.* deno bun python python2* python3* libpython* ruby libruby* perl php*";

/* They start a process or thread, or call what they are given. */
const char ff_native_starters[] =
    "_start __libc_start* start_thread clone clone3 __clone* __GI___clone* thread_start "
    "_pthread_start execute_native_thread_routine GOMP_* gomp_* qsort* __GI_qsort* __GI___qsort* "
    "msort_with_tmp* bsearch [* (below* 0x*";

/* Of the C library and the kernel, for stacks that name no binary. */
const char ff_system_functions[] =
    "__* _dl_* _int_* _IO_* asm_* entry_SYSCALL* do_syscall* ret_from_* *@plt malloc* calloc "
    "realloc free cfree* posix_memalign aligned_alloc memchr memcmp memcpy memmove memset "
    "strcasecmp strcat strchr strcmp strcpy strdup strlen strncasecmp strncmp strncpy strstr "
    "strtod strtok* strtol strtoul atof atoi tolower toupper printf fprintf snprintf sprintf "
    "vfprintf vsnprintf sscanf fscanf fopen fclose fflush fgets fputs fputc fread fwrite getline "
    "puts regcomp regexec regfree localtime* mktime strftime clock_gettime gettimeofday pthread_* "
    "read write open close mmap munmap epoll_wait poll select nanosleep sin cos exp log pow sqrt "
    "rand random";

/* Namespaces and functions of those that are often compiled into a program. */
const char ff_native_libraries[] =
    "Eigen YAML absl asio benchmark boost Catch cv fmt folly google grpc* icu_* llvm nlohmann "
    "pugi rapidjson re2 simdjson spdlog tbb testing tinyxml2 v8 EVP_* LZ4_* SSL_* XXH* ZSTD_* "
    "cJSON_* curl_* deflate* inflate* je_* lua* mi_* pcre* png_* sqlite3* stbi_* uv_* xmlParse*";
