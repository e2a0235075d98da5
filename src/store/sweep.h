/* Tidying a folder of results. */
#pragma once

/* Removes what killed processes left there, and the state of results that have gone. */
void sweep_folder(const char *result_folder);
