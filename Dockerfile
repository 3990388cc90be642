# One image for the server, a worker and the client. tests/deploy/test_installing.py runs the steps
# of the first stage.

FROM python:3.11-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY constraints.txt ./
RUN python -m pip install --constraint constraints.txt build setuptools Cython
COPY pyproject.toml setup.py MANIFEST.in README.md ./
COPY protocol protocol
COPY games games
COPY ai ai
COPY server server
COPY clients clients
COPY app app
RUN python -m build --wheel --no-isolation
RUN python -m venv --without-pip /opt/plyhall \
    && python -m pip --python /opt/plyhall/bin/python install --constraint constraints.txt dist/*.whl

FROM python:3.11-slim-bookworm
# A new volume takes the owner of the folder that it is first mounted on.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data plyhall \
    && install --directory --owner plyhall --group plyhall \
        /data /secrets/server /secrets/worker /secrets/broker /secrets/database
COPY --from=build /opt/plyhall /opt/plyhall
COPY server/deploy/passwords.py /opt/plyhall/
ENV PATH=/opt/plyhall/bin:$PATH PLYHALL_HOME=/data
USER 10001:10001
WORKDIR /data
EXPOSE 8765
ENTRYPOINT ["plyhall"]
CMD ["serve", "--host", "0.0.0.0"]
