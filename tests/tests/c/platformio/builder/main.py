"""Builds a program with the compiler and the flags that platformio.ini names."""

from SCons.Script import Default, DefaultEnvironment  # type: ignore

env = DefaultEnvironment()
compiler, *processor = env.GetProjectOption("custom_compiler").split()
env.Replace(CC=compiler)
env.Append(CCFLAGS=processor, LINKFLAGS=processor + env.GetProjectOption("custom_link").split())
Default(env.BuildProgram())
