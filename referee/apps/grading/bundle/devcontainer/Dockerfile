FROM debian:13-slim
COPY . /opt/arena-setup
RUN sh /opt/arena-setup/setup.sh
ENV PATH=/opt/arena/bin:$PATH
